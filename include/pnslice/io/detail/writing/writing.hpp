// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/error.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/detail/bytes/utf8.hpp>
#include <pnslice/io/detail/reading/annotation.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>

namespace pnslice::detail {

/// UTF-8 without control characters, which line-end conversion or an editor could alter.
[[nodiscard]] inline bool is_printable(std::string_view text) {
  return valid_utf8_length(text) == text.size() && std::ranges::none_of(text, [](char c) {
           return static_cast<unsigned char>(c) < ' ' || c == '\x7F';
         });
}

/// The label to write so that other tools see the same transitions as equally labelled; empty where
/// the written id does that.
template <class CanHold>
[[nodiscard]] std::string written_label(const petri_net& net, transition_id t,
                                        std::string_view written_id, CanHold can_hold) {
  const std::string_view label = net.label(t);
  const std::string text =
      can_hold(label) && !contains(label, "%") ? std::string(label) : percent_encode(label);
  return text == written_id && net.info(t).label.empty() ? "" : text;
}

/// Throws unless the net has no inhibitor arcs and no larger numbers than these.
inline void require_plain_net(const petri_net& net, std::string_view format,
                              token_count most_weight, token_count most_marked) {
  const auto refuse = [&](const std::string& what) {
    throw input_error(
        fmt::format("{}'s format cannot express {}; write pnml or net instead", format, what));
  };
  for (const place_id p : places(net))
    if (net.initial_tokens(p) > most_marked)
      refuse(fmt::format("the {} tokens on {} (the most is {})", net.initial_tokens(p),
                         quote(net.id(p)), most_marked));
  for (const transition_id t : transitions(net)) {
    const auto check_weight = [&](place_id p, token_count weight) {
      if (weight > most_weight)
        refuse(fmt::format("the weight {} between {} and {} (the most is {})", weight,
                           quote(net.id(p)), quote(net.id(t)), most_weight));
    };
    net.for_each_input(t, check_weight);
    net.for_each_output(t, check_weight);
    net.for_each_inhibitor(t, [&](place_id p, token_count /*weight*/) {
      refuse(fmt::format("the inhibitor arc (or capacity) from {} to {}", quote(net.id(p)),
                         quote(net.id(t))));
    });
  }
}

/// A visitor that appends `item(place, count)` to a comma-separated list.
template <class Item>
[[nodiscard]] auto list_into(std::string& list, Item item) {
  return [&list, item](place_id p, token_count count) {
    list.append(list.empty() ? "" : ", ").append(item(p, count));
  };
}

} // namespace pnslice::detail

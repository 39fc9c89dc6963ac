// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/reading/comment_annotations.hpp>
#include <pnslice/io/detail/writing/writing.hpp>
#include <pnslice/io/detail/writing/written_ids.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>

namespace pnslice::detail::apt {

[[nodiscard]] inline bool can_hold(std::string_view id) {
  return std::ranges::all_of(id, is_word_byte) && (!is_digit(id.front()) || is_number(id)) &&
         !is_one_of(id, "PN", "LPN");
}

/// APT's strings have no escapes.
[[nodiscard]] inline bool string_can_hold(std::string_view text) {
  return is_printable(text) && !contains(text, "\"");
}

[[nodiscard]] inline std::string write(const petri_net& net) {
  constexpr token_count most = 0x7FFFFFFFU;
  require_plain_net(net, "APT", most, most);
  const written_ids ids(net, can_hold);
  annotation_lines annotations(net, "// ", "");
  const std::string_view name = string_can_hold(net.id()) ? net.id() : "";
  annotations.add_net(name);
  const auto item = [&](place_id p, token_count count) {
    return count == 1 ? std::string(ids(p)) : fmt::format("{}*{}", count, ids(p));
  };

  std::string text = fmt::format(".name \"{}\"\n.type LPN\n\n.places\n", name);
  std::string marked;
  for (const place_id p : places(net)) {
    text.append(ids(p)) += '\n';
    if (net.initial_tokens(p) != 0)
      list_into(marked, item)(p, net.initial_tokens(p));
    annotations.add_node(p, ids(p));
  }
  text += "\n.transitions\n";
  std::string flows;
  for (const transition_id t : transitions(net)) {
    const std::string label = written_label(net, t, ids(t), [](std::string_view wanted) {
      return wanted == empty_label || string_can_hold(wanted);
    });
    text.append(ids(t)) +=
        label.empty() ? "\n" : fmt::format("[label=\"{}\"]\n", label == empty_label ? "" : label);
    std::string inputs;
    std::string outputs;
    net.for_each_input(t, list_into(inputs, item));
    net.for_each_output(t, list_into(outputs, item));
    flows += fmt::format("{}: {{{}}} -> {{{}}}\n", ids(t), inputs, outputs);
    annotations.add_node(t, ids(t), label);
  }
  return fmt::format("{}\n.flows\n{}\n.initial_marking {{{}}}\n{}", text, flows, marked,
                     annotations.text());
}

} // namespace pnslice::detail::apt

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/lola/lola_syntax.hpp>
#include <pnslice/io/detail/reading/comment_annotations.hpp>
#include <pnslice/io/detail/writing/writing.hpp>
#include <pnslice/io/detail/writing/written_features.hpp>
#include <pnslice/io/detail/writing/written_ids.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>

namespace pnslice::detail::lola {

/// Stricter than the net's grammar: a formula must be able to name the node too, and there LoLA
/// silently takes `12` or `oo` for a constant.
[[nodiscard]] inline bool can_hold(std::string_view id) {
  return starts_like_lola_name(id) && !is_formula_keyword(id) &&
         id.find_first_not_of("AEFGXUR") != std::string_view::npos && !is_net_keyword(id) &&
         is_printable(id) && std::ranges::all_of(id, [](char c) {
           return is_lola_name_byte(c) && c != '"' && c != '\\';
         });
}

[[nodiscard]] inline std::string write(const petri_net& net, const written_features& features) {
  // LoLA accepts larger numbers, and silently wraps them.
  require_plain_net(net, "LoLA", 0xFFFFU, 0xFFFFFFFFU);
  const written_ids ids(net, can_hold);
  annotation_lines annotations(net, "{ ", " }");
  annotations.add_net("");
  const auto item = [&](place_id p, token_count count) {
    return fmt::format("{}: {}", ids(p), count);
  };

  std::string declared;
  std::string marked;
  for (const place_id p : places(net)) {
    declared.append(declared.empty() ? "" : ",\n  ").append(ids(p));
    if (net.initial_tokens(p) != 0)
      list_into(marked, item)(p, net.initial_tokens(p));
    annotations.add_node(p, ids(p));
  }
  std::string body;
  for (const transition_id t : transitions(net)) {
    std::string inputs;
    std::string outputs;
    net.for_each_input(t, list_into(inputs, item));
    net.for_each_output(t, list_into(outputs, item));
    body += fmt::format("\nTRANSITION {}", ids(t));
    if (const fairness* const kind = features.of(extras_log::fairness, &net_features::fair, t))
      body += *kind == fairness::weak ? " WEAK FAIR" : " STRONG FAIR";
    body += fmt::format("\n  CONSUME {};\n  PRODUCE {};\n", inputs, outputs);
    annotations.add_node(t, ids(t));
  }
  // LoLA demands a place and a transition. An empty place and a dead transition change no run.
  if (declared.empty() || body.empty()) {
    const std::string place = ids.unused("padding_place");
    const std::string transition = ids.unused("padding_transition");
    declared.append(declared.empty() ? "" : ",\n  ").append(place);
    body += fmt::format("\nTRANSITION {}\n  CONSUME {}: 1;\n  PRODUCE ;\n", transition, place);
    annotations.add("place", place, "padding=1");
    annotations.add("transition", transition, "padding=1");
  }
  return fmt::format("PLACE\n  {};\n\nMARKING\n  {};\n{}{}", declared, marked, body,
                     annotations.text());
}

} // namespace pnslice::detail::lola

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/writing/dot_style.hpp>
#include <pnslice/io/detail/writing/writing.hpp>
#include <pnslice/workflow/state_space_export.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <vector>

namespace pnslice {

PNSLICE_API std::string format_aut(const petri_net& net, const state_space& space) {
  if (!space.has_successors() || !space.has_enabled())
    throw input_error("the .aut format needs labelled edges: the profile kts or lts");
  std::vector<std::string> labels;
  for (const transition_id t : transitions(net)) {
    const std::string_view label = net.label(t);
    const bool plain =
        detail::is_printable(label) && label.find_first_of("\"%") == std::string_view::npos;
    labels.push_back(plain ? std::string(label) : detail::percent_encode(label));
  }
  std::string text = fmt::format("des (0, {}, {})\n", space.edge_count(), space.state_count());
  for (std::size_t state = 0; state < space.state_count(); ++state) {
    const auto targets = space.successors(state);
    const auto fired = space.enabled(state);
    for (std::size_t i = 0; i < targets.size(); ++i)
      text += fmt::format("({}, \"{}\", {})\n", state, labels[index(fired[i])], targets[i]);
  }
  return text;
}

PNSLICE_API std::string format_dot(const petri_net& net, const state_space& space) {
  namespace dot = detail::dot;
  if (!space.has_successors())
    throw input_error("a picture of a state space needs edges: the profile kts, lts or ks");
  std::string text = dot::opening("rankdir=TB");
  for (std::size_t state = 0; state < space.state_count(); ++state) {
    std::string caption;
    const marking tokens =
        space.has_markings() ? space.marking_of(state) : marking(net.place_count());
    for (const place_id p : places(net))
      if (const token_count count = tokens[index(p)]; count != 0)
        caption.append(caption.empty() ? "" : " ")
            .append(count == 1 ? "" : fmt::format("{}*", count))
            .append(dot::caption(net, p));
    text += fmt::format(
        "  s{} [shape=box, label={}, peripheries={}, {}];\n", state,
        dot::label(space.has_markings() ? caption : std::to_string(state)), state == 0 ? 2 : 1,
        (space.is_deadlock(state) ? dot::highlight_colours : dot::place_colours).attributes());
    const auto targets = space.successors(state);
    const auto fired = space.has_enabled() ? space.enabled(state) : firing_sequence();
    for (std::size_t i = 0; i < targets.size(); ++i)
      text += fmt::format("  s{} -> s{} [label={}];\n", state, targets[i],
                          dot::label(fired.empty() ? "" : net.label(fired[i])));
  }
  return text + "}\n";
}

} // namespace pnslice

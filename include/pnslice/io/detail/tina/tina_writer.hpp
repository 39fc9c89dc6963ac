// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/reading/comment_annotations.hpp>
#include <pnslice/io/detail/tina/tina_syntax.hpp>
#include <pnslice/io/detail/writing/writing.hpp>
#include <pnslice/io/detail/writing/written_features.hpp>
#include <pnslice/io/detail/writing/written_ids.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>

namespace pnslice::detail::tina {

[[nodiscard]] inline std::string spelt(std::string_view name) {
  if (std::ranges::all_of(name, is_name_byte) && !is_keyword(name))
    return std::string(name);
  std::string text = "{";
  for (const char c : name)
    text.append(needs_escape(c) ? "\\" : "") += c;
  return text + '}';
}

[[nodiscard]] inline std::string spelt(const time_interval& span) {
  const auto bound = [](const expression& time) {
    return is_number(time.text()) ? time.text() : fmt::format("{:.0f}", time.value().value());
  };
  return fmt::format("{}{},{}{}", span.starts_open ? ']' : '[', bound(span.earliest),
                     span.latest ? bound(*span.latest) : "w", span.ends_open ? '[' : ']');
}

[[nodiscard]] inline std::string arcs_of(const petri_net& net, transition_id t,
                                         const written_ids& ids, const written_features& features) {
  std::array<std::string, 2> sides;
  const auto add = [&](std::size_t side, place_id p, std::string_view mark, token_count weight) {
    sides.at(side) += ' ' + spelt(ids(p));
    if (weight != 1 || mark != "*")
      sides.at(side) += fmt::format("{}{}", mark, weight);
  };
  std::map<place_id, token_count> tested;
  net.for_each_input(t, [&](place_id p, token_count weight) {
    if (features.is_timeless_test({p, t}))
      tested[p] = weight;
    add(0, p, tested.contains(p) ? "?" : "*", weight);
  });
  net.for_each_inhibitor(t, [&](place_id p, token_count weight) { add(0, p, "?-", weight); });
  for (const auto& [p, watch] : features.stopwatches_of(t))
    add(0, p, watch.inhibits ? "!-" : "!", watch.weight);
  net.for_each_output(t, [&](place_id p, token_count weight) {
    if (const token_count given = weight - (tested.contains(p) ? tested[p] : 0); given != 0)
      add(1, p, "*", given);
  });
  return sides[0] + " ->" + sides[1];
}

[[nodiscard]] inline std::string write(const petri_net& net, const written_features& features) {
  const written_ids ids(net, is_printable);
  annotation_lines annotations(net, "# ", "");
  const std::string_view name = !net.id().empty() && is_printable(net.id()) ? net.id() : "unnamed";
  annotations.add_net(name);

  std::string text = fmt::format("net {}\n", spelt(name));
  for (const place_id p : places(net)) {
    text += "pl " + spelt(ids(p));
    text += net.initial_tokens(p) == 0 ? "\n" : fmt::format(" ({})\n", net.initial_tokens(p));
    annotations.add_node(p, ids(p));
  }
  for (const transition_id t : transitions(net)) {
    const std::string label = written_label(net, t, ids(t), is_printable);
    text += "tr " + spelt(ids(t)) + (label.empty() ? "" : " : " + spelt(label));
    if (const auto* span = features.of(extras_log::time, &net_features::intervals, t))
      text += ' ' + spelt(*span);
    text += arcs_of(net, t, ids, features) + '\n';
    annotations.add_node(t, ids(t), label);
  }
  const auto list_of = [&](const transition_set& members) {
    std::string list;
    for (const transition_id t : members)
      list += ' ' + spelt(ids(t));
    return list;
  };
  for (const priority_rule& rule : features.priority_rules())
    if (!rule.lower.empty())
      text += fmt::format("pr{} >{}\n", list_of(rule.higher), list_of(rule.lower));
  return text + annotations.text();
}

} // namespace pnslice::detail::tina

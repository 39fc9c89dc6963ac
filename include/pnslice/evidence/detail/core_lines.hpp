// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/stored_answer.hpp>
#include <pnslice/graph/features.hpp>
#include <pnslice/model/detail/model_rule.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

namespace pnslice::detail {

/// Nothing unless the model has features that change its steps.
[[nodiscard]] inline std::vector<std::string> feature_lines(const model& whole) {
  std::vector<std::string> lines;
  if (ruled_features(whole).empty())
    return lines;
  const petri_net& net = whole.bare_net();
  const net_features& all = whole.features();
  for (const auto& [p, note] : all.place_notes)
    lines.push_back(fmt::format("place {}: {}", net.id(p), note));
  for (const auto& [t, note] : all.transition_notes)
    lines.push_back(fmt::format("transition {}: {}", net.id(t), note));
  for (const auto& [link, note] : all.arc_notes)
    lines.push_back(fmt::format("arc between {} and {}: {}", net.id(link.place),
                                net.id(link.transition), note));
  for (const node_link& link : all.resets)
    lines.push_back(fmt::format("reset arc {} -> {}", net.id(link.place), net.id(link.transition)));
  for (const priority_rule& rule : all.priorities) {
    std::string& line = lines.emplace_back("priority");
    for (const transition_set* side : {&rule.higher, &rule.lower}) {
      line += side == &rule.lower ? " >" : "";
      for (const transition_id t : *side)
        line.append(" ").append(net.id(t));
    }
  }
  return lines;
}

/// The tokens and arcs of a core in the subject's net, and the model's features, sorted.
[[nodiscard]] inline std::vector<std::string> core_lines(const evidence_subject& subject,
                                                         const stored_core& core) {
  const petri_net& net = subject.net();
  std::vector<std::string> lines = feature_lines(subject.source());
  std::vector<place_id> found_places;
  std::vector<transition_id> found_transitions;
  std::vector<transition_id> changers;
  if (core.covers == stored_core::scope::net) {
    found_places.assign(places(net).begin(), places(net).end());
    found_transitions.assign(transitions(net).begin(), transitions(net).end());
  }
  for (const std::string& id : core.transitions)
    if (const std::optional<transition_id> t = net.find_transition(id))
      found_transitions.push_back(*t);
  for (const std::string& id : core.places)
    if (const std::optional<place_id> p = net.find_place(id))
      found_places.push_back(*p);
  const place_set inside(std::move(found_places));
  const transition_set with_guards(std::move(found_transitions));
  for (const transition_id t : with_guards)
    lines.push_back(fmt::format("transition {}", net.id(t)));
  for (const place_id p : inside) {
    lines.push_back(fmt::format("place {}: tokens {}", net.id(p), net.initial_tokens(p)));
    if (core.covers == stored_core::scope::closed) {
      net.for_each_raiser(p, [&](transition_id t) { changers.push_back(t); });
      net.for_each_lowerer(p, [&](transition_id t) { changers.push_back(t); });
    }
  }
  for (const transition_id t : with_guards | transition_set(std::move(changers)))
    for (const auto& [p, arcs] : links_of(net, t)) {
      const auto add = [&](std::string_view kind, auto from, auto to, token_count weight) {
        if (weight != 0)
          lines.push_back(
              fmt::format("{} {} -> {}: weight {}", kind, net.id(from), net.id(to), weight));
      };
      if (inside.contains(p))
        add("arc", t, p, arcs.output);
      if (inside.contains(p) || with_guards.contains(t)) {
        add("arc", p, t, arcs.input);
        add("inhibitor arc", p, t, arcs.inhibitor);
      }
    }
  std::ranges::sort(lines);
  return lines;
}

} // namespace pnslice::detail

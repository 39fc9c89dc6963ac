// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/core_lines.hpp>
#include <pnslice/evidence/detail/verifier/condition.hpp>
#include <pnslice/workflow/detail/cores/core_finder.hpp>

#include <cstddef>
#include <optional>
#include <set>

namespace pnslice::detail {

inline void add_nodes_of(const evidence& shown, std::set<place_id>& counted,
                         std::set<transition_id>& guarded, bool& has_proof) {
  if (shown.steps)
    guarded.insert(shown.steps->transitions.begin(), shown.steps->transitions.end());
  has_proof = has_proof || shown.proof || shown.listed;
  if (shown.proof) {
    for (const lemma& each : shown.proof->lemmas) {
      for (const term& part : each.sum.terms)
        counted.insert(part.place);
      if (each.dead)
        guarded.insert(*each.dead);
    }
    for (const auto& each : shown.proof->why.steps)
      guarded.insert(each.first);
  }
  for (std::size_t i = 0; shown.listed && i < shown.listed->places.size(); ++i)
    counted.insert(shown.listed->places[i].first);
  for (const evidence& each : shown.parts)
    add_nodes_of(each, counted, guarded, has_proof);
}

/// What an answer rests on. It has no lines if those would be far larger than most evidence.
[[nodiscard]] inline stored_core core_of(const evidence_subject& subject, const formula& f,
                                         const std::optional<evidence>& shown) {
  constexpr std::size_t most_lines = 20'000;
  const petri_net& net = subject.net();
  stored_core core{stored_core::scope::net};
  if (shown && ruled_features(subject.source()).empty() && !mentions(f, formula::op::deadlock) &&
      !mentions(f, formula::op::initial) &&
      !(shown->steps && shown->steps->cycle_start == shown->steps->transitions.size())) {
    const slice named = nodes_named_by(net, f);
    std::set<place_id> counted(named.places.begin(), named.places.end());
    std::set<transition_id> guarded(named.transitions.begin(), named.transitions.end());
    bool has_proof = false;
    add_nodes_of(*shown, counted, guarded, has_proof);
    core.covers = has_proof ? stored_core::scope::closed : stored_core::scope::nodes;
    for (const transition_id t : guarded) {
      core.transitions.emplace_back(net.id(t));
      enabling_of(net, t).for_each_atom(
          [&](const inequality& guard) { counted.insert(guard.terms[0].place); });
    }
    for (const place_id p : counted)
      core.places.emplace_back(net.id(p));
  } else if (net.arc_count() > most_lines) {
    return {};
  }
  core.lines = core_lines(subject, core);
  return core.lines.size() > most_lines ? stored_core() : core;
}

} // namespace pnslice::detail

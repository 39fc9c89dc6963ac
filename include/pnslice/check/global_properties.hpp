// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/logic/analysis.hpp>

#include <utility>
#include <vector>

namespace pnslice {

/// A global property as one CTL formula. For a figure of the state space, it throws input_error.
[[nodiscard]] inline formula formula_for(const petri_net& net, examination property) {
  if (property == examination::reachability_deadlock)
    return formula::reachable(formula::deadlock());
  std::vector<formula> parts;
  if (property == examination::one_safe) {
    for (const place_id p : places(net))
      parts.push_back(formula::compare({{p}}, comparison::at_most, 1));
    return formula::invariant({formula::op::conjunction, std::move(parts)});
  }
  if (property == examination::stable_marking) {
    for (const place_id p : places(net))
      parts.push_back(
          formula::invariant(formula::compare({{p}}, comparison::equal, net.initial_tokens(p))));
    return {formula::op::disjunction, std::move(parts)};
  }
  if (property != examination::liveness && property != examination::quasi_liveness)
    throw input_error("the size of a state space is no formula, and reducing would change it");
  for (const transition_id t : transitions(net)) {
    const formula can_fire = formula::reachable(formula::fireable(t));
    parts.push_back(property == examination::liveness ? formula::invariant(can_fire) : can_fire);
  }
  return {formula::op::conjunction, std::move(parts)};
}

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/reduce/reduced_net.hpp>

#include <utility>

namespace pnslice::detail {

/// Requires that the reduction has decided the formula.
[[nodiscard]] inline verdict decided_by(const reduced_net& small, const formula& f) {
  verdict result{false};
  std::visit([&](auto value) { result.value = value; }, *small.verdict);
  if (fragment_of(f) == fragment::reachability &&
      has_witness(f, result.value == verdict::value_type(true)))
    result.witness.emplace();
  return result;
}

/// A verdict about the reduced net, as one about `net`.
[[nodiscard]] inline verdict lifted(verdict result, const reduced_net& small, const petri_net& net,
                                    const formula& f) {
  result.culprits.clear();
  if (small.verdict || !small.uses.empty())
    add_technique(result, "STRUCTURAL_REDUCTION");
  if (result.cycle) {
    const auto lasso = small.origin.lasso(net, result.witness.value(), *result.cycle);
    result.witness = lasso ? std::optional(lasso->first) : std::nullopt;
    result.cycle = lasso ? std::optional(lasso->second) : std::nullopt;
  } else if (result.witness) {
    result.witness = small.origin.witness(net, *result.witness);
  }
  // Rules fire whatever does no harm, which can be far more than the goal needs.
  if (result.witness && fragment_of(f) == fragment::reachability)
    result.witness = cut_at_goal(net, goal_of(f).goal, std::move(*result.witness));
  return result;
}

} // namespace pnslice::detail

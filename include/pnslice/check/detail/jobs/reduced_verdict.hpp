// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/run_room.hpp>
#include <pnslice/core/budget.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/reduce/reduced_net.hpp>

#include <cstddef>
#include <optional>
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

/// A verdict about the reduced net, as one about `net`. Its run goes if it outgrows `memory`.
[[nodiscard]] inline verdict lifted(verdict found, const reduced_net& small, const petri_net& net,
                                    const formula& f, std::optional<std::size_t> memory) {
  found.culprits.clear();
  if (small.verdict || !small.uses.empty())
    add_technique(found, "STRUCTURAL_REDUCTION");
  return reworked(std::move(found), [&](verdict& result) {
    if (result.cycle) {
      auto lasso =
          small.origin.lasso(net, result.witness.value(), *result.cycle, longest_run(memory));
      result.witness = lasso ? std::optional(std::move(lasso->first)) : std::nullopt;
      result.cycle = lasso ? std::optional(std::move(lasso->second)) : std::nullopt;
    } else if (result.witness) {
      result.witness = small.origin.witness(net, *result.witness, longest_run(memory));
    }
    // Rules fire whatever does no harm, which can be far more than the goal needs.
    if (result.witness && fragment_of(f) == fragment::reachability)
      result.witness = cut_at_goal(net, goal_of(f).goal, std::move(*result.witness));
  });
}

} // namespace pnslice::detail

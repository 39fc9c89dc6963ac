// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/workflow/check_reduced.hpp>

namespace pnslice::detail {

PNSLICE_API answer<verdict> reduce_and_ask(const ask_function& ask, const petri_net& net,
                                           const formula& f, limits bounds,
                                           const reduce_options& options) {
  const budget clock(bounds);
  if (bounds.time)
    *bounds.time /= 2;
  const reduced_net small = reduce(net, f, std::move(bounds), options);

  verdict result{false};
  if (small.verdict) {
    std::visit([&](auto value) { result.value = value; }, *small.verdict);
    if (has_witness(f, result.value == verdict::value_type(true)))
      result.witness.emplace();
  } else {
    answer<verdict> found = ask(small.net, small.formula, clock.remaining());
    if (!found.known())
      return found;
    result = std::move(found).value();
    result.culprits.clear();
  }
  if (small.verdict || !small.uses.empty())
    add_technique(result, "STRUCTURAL_REDUCTION");
  if (result.witness)
    result.witness = small.origin.witness(net, *result.witness);
  // Rules fire whatever does no harm, which can be far more than the goal needs.
  if (result.witness && fragment_of(f) == fragment::reachability)
    result.witness = cut_at_goal(net, goal_of(f).goal, std::move(*result.witness));
  return result;
}

} // namespace pnslice::detail

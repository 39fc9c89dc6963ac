// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>

#include <utility>
#include <vector>

namespace pnslice::detail {

/// The global properties that speak of each coloured node, as formulas; any other question as it
/// is.
[[nodiscard]] inline question over_coloured_nodes(const petri_net& shape, const question& asked) {
  const bool is_live =
      asked == question(examination::liveness) || asked == question(net_property::strongly_live);
  std::vector<formula> parts;
  if (asked == question(examination::stable_marking)) {
    for (const place_id p : places(shape))
      parts.push_back(
          formula::invariant(formula::compare({{p}}, comparison::equal, shape.initial_tokens(p))));
    return formula(formula::op::disjunction, std::move(parts));
  }
  if (!is_live && asked != question(examination::quasi_liveness) &&
      asked != question(net_property::simply_live))
    return asked;
  // The first of these follow from the last, and are far easier to refute.
  if (is_live && shape.transition_count() != 0)
    parts.push_back(formula::invariant(!formula::deadlock()));
  for (const transition_id t : transitions(shape)) {
    parts.push_back(formula::reachable(formula::fireable(t)));
    if (is_live)
      parts.push_back(formula::invariant(formula(parts.back())));
  }
  return formula(formula::op::conjunction, std::move(parts));
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/global_properties.hpp>
#include <pnslice/logic/detail/simplify.hpp>

namespace pnslice::detail {

/// The global properties that speak of each coloured node, as formulas; any other question as it
/// is.
[[nodiscard]] inline question over_coloured_nodes(const petri_net& shape, const question& asked) {
  using enum examination;
  if (asked == question(stable_marking))
    return formula_for(shape, stable_marking);
  if (asked == question(quasi_liveness) || asked == question(net_property::simply_live))
    return formula_for(shape, quasi_liveness);
  if (asked != question(liveness) && asked != question(net_property::strongly_live))
    return asked;
  if (shape.transition_count() == 0)
    return formula(true);
  // The first of these follow from the last, and are far easier to refute.
  return junction(formula::op::conjunction,
                  {formula::invariant(!formula::deadlock()), formula_for(shape, quasi_liveness),
                   formula_for(shape, liveness)});
}

} // namespace pnslice::detail

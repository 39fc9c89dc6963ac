// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/reduced_verdict.hpp>
#include <pnslice/core/budget.hpp>
#include <pnslice/workflow/check_reduced.hpp>

namespace pnslice::detail {

PNSLICE_API answer<verdict> reduce_and_ask(const ask_function& ask, const petri_net& net,
                                           const formula& f, limits bounds,
                                           const reduce_options& options) {
  const budget clock(bounds);
  if (bounds.time)
    *bounds.time /= 2;
  const reduced_net small = reduce(net, f, bounds, options);

  answer<verdict> found =
      small.verdict ? decided_by(small, f) : ask(small.net, small.formula, clock.remaining());
  return found.known() ? lifted(std::move(found).value(), small, net, f) : found;
}

} // namespace pnslice::detail

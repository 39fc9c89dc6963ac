// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/core/detail/api.hpp>

namespace pnslice {

class coloured_net;

/// Checking stops as soon as it has the verdict, so on CTL and LTL that may come with no run, or
/// only with the start of one. This looks for a whole one on the net itself, for a few seconds at
/// most. If it finds none, the verdict stays, and its `missing_run` says why.
[[nodiscard]] PNSLICE_API verdict with_run(const petri_net& net, const formula& f, verdict found,
                                           const limits& bounds = {});
[[nodiscard]] PNSLICE_API verdict with_run(const coloured_net& net, const formula& f, verdict found,
                                           const limits& bounds = {});

/// The verdict with a shortest witness, if it has one. Unknown if that is not found within the
/// limits, and for a run that shows other CTL than `EF` and `AG` of a condition, or LTL.
[[nodiscard]] PNSLICE_API answer<verdict>
with_shortest_run(const petri_net& net, const formula& f, verdict found, const limits& bounds = {});
[[nodiscard]] PNSLICE_API answer<verdict> with_shortest_run(const coloured_net& net,
                                                            const formula& f, verdict found,
                                                            const limits& bounds = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/check/detail/impl/with_run.hpp>
#endif

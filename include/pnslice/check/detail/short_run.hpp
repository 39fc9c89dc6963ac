// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/core/limits.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/logic/formula.hpp>

namespace pnslice::detail {

/// A run to the goal without the needless steps that a moment's work finds. One that does not reach
/// the goal stays as it is.
[[nodiscard]] PNSLICE_API firing_sequence shortened(const petri_net& net, const formula& goal,
                                                    firing_sequence run, const limits& bounds = {});

} // namespace pnslice::detail

#ifndef PNSLICE_COMPILED
#include <pnslice/check/detail/impl/short_run.hpp>
#endif

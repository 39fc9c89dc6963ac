// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/colour/coloured_net.hpp>
#include <pnslice/core/detail/api.hpp>
#include <pnslice/core/limits.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/logic/formula.hpp>

#include <utility>

namespace pnslice::detail {

/// A run to the goal without the needless steps that a moment's work finds. One that does not reach
/// the goal stays as it is.
[[nodiscard]] PNSLICE_API firing_sequence shortened(const petri_net& net, const formula& goal,
                                                    firing_sequence run, const limits& bounds = {});

/// The same for a verdict's witness on a coloured net.
[[nodiscard]] PNSLICE_API verdict with_shorter_run(const coloured_net& net, const formula& goal,
                                                   verdict found, const limits& bounds);

/// On the coloured net if there is one, else on the plain one.
[[nodiscard]] inline verdict with_shorter_run(const petri_net& net, const coloured_net* coloured,
                                              const formula& goal, verdict found,
                                              const limits& bounds) {
  if (coloured != nullptr)
    return with_shorter_run(*coloured, goal, std::move(found), bounds);
  found.witness = shortened(net, goal, std::move(*found.witness), bounds);
  return found;
}

} // namespace pnslice::detail

#ifndef PNSLICE_COMPILED
#include <pnslice/check/detail/impl/short_run.hpp>
#endif

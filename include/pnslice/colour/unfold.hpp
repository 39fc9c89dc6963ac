// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/unfolded_net.hpp>
#include <pnslice/core/answer.hpp>
#include <pnslice/core/limits.hpp>

namespace pnslice {

/// Unknown, with the reason, if the result would be too large or a limit is reached.
[[nodiscard]] PNSLICE_API answer<unfolded_net>
unfold(const coloured_net& net, const unfold_options& options = {}, limits bounds = {});

/// Options that unfold no more than the formula needs: the coloured net is sliced, and then sliced
/// by colour, wherever that keeps the verdict. The formula is over the net's shape.
[[nodiscard]] PNSLICE_API unfold_options unfolding_for(const coloured_net& net, const formula& f);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/colour/detail/impl/unfold.hpp>
#endif

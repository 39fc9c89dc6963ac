// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/json.hpp"

#include <pnslice/graph/petri_net.hpp>

namespace pn_web {

/// Graphviz's positions for `nodes` (the places, then the transitions), and `curves` for the arcs,
/// each with the numbers of its two nodes and the points of a Bézier spline. Throws output_error.
[[nodiscard]] cli::json automatic_layout(const pnslice::petri_net& net, double seconds);

} // namespace pn_web

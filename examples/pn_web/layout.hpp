// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/json.hpp"
#include "pn_web/job.hpp"

namespace pn_web {

/// Graphviz's positions for `nodes` (the places, then the transitions), and `curves` for the arcs,
/// each with the numbers of its two nodes and the points of a Bézier spline.
[[nodiscard]] cli::json automatic_layout(const job& asked);

} // namespace pn_web

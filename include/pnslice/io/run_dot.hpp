// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/core/run.hpp>
#include <pnslice/graph/petri_net.hpp>

#include <span>
#include <string>

namespace pnslice {

/// A run as its causal order, in DOT: a numbered box for each step, and an arrow where one supplies
/// or unblocks another. Repeats are folded, and steps without an order stand side by side. Past 200
/// boxes, the rest is only counted. The remarks go below.
[[nodiscard]] PNSLICE_API std::string format_run_dot(const petri_net& net, const run& steps,
                                                     std::span<const std::string> remarks = {});

/// In DOT, the steps in their order along a line, which has the times if the run has delays.
[[nodiscard]] PNSLICE_API std::string
format_time_line_dot(const petri_net& net, const run& steps,
                     std::span<const std::string> remarks = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/io/detail/impl/run_dot.hpp>
#endif

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/reduce/reduced_net.hpp>

namespace cli {

// The library's reducer, compiled once for all programs.
[[nodiscard]] pnslice::reduced_net reduce(const pnslice::petri_net& net, const pnslice::formula& f,
                                          const pnslice::limits& bounds, double effort = 1);
[[nodiscard]] pnslice::answer<pnslice::verdict>
check_reduced(const pnslice::any_checker& tool, const pnslice::petri_net& net,
              const pnslice::formula& f, const pnslice::limits& bounds, double effort = 1);

} // namespace cli

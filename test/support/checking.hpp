// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/model.hpp"

#include <pnslice/check/checker.hpp>
#include <pnslice/check/search_options.hpp>

#include <string>
#include <vector>

namespace test {

/// What is done to the net before the checker gets it.
enum class first { nothing, slice, reduce };

[[nodiscard]] pnslice::any_checker embedded(const pnslice::search_options& options = {});
[[nodiscard]] pnslice::answer<pnslice::verdict> check(const pnslice::any_checker& tool,
                                                      const pnslice::petri_net& net,
                                                      const pnslice::formula& f, first shrink,
                                                      const pnslice::limits& bounds = {});

/// TRUE, FALSE, a number, +inf, undefined, or "unknown: reason".
[[nodiscard]] std::string text_of(const pnslice::answer<pnslice::verdict>& found);

/// The truth of a CTL formula in each state, by naive fixpoints.
[[nodiscard]] std::vector<bool> evaluate(const model& net, const state_graph& graph,
                                         const pnslice::formula& f);

/// A state formula.
[[nodiscard]] pnslice::formula random_condition(dice& roll, const model& net,
                                                std::size_t depth = 2);
[[nodiscard]] pnslice::formula random_ctl(dice& roll, const model& net, std::size_t depth = 3);

} // namespace test

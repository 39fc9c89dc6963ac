// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/model.hpp"

#include <pnslice/check/checker.hpp>
#include <pnslice/check/search_options.hpp>

#include <functional>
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

/// Whether LTL without quantifiers holds on all runs from state 0. A dead state repeats for ever.
[[nodiscard]] bool holds_on_all_runs(const model& net, const state_graph& graph,
                                     const pnslice::formula& path);

/// The one run that a witness and its cycle stand for. Throws if it cannot be fired for ever.
[[nodiscard]] state_graph lasso_graph(const model& net, const pnslice::firing_sequence& witness,
                                      const pnslice::firing_sequence& cycle);

/// A state formula.
[[nodiscard]] pnslice::formula random_condition(dice& roll, const model& net,
                                                std::size_t depth = 2);
[[nodiscard]] pnslice::formula random_ctl(dice& roll, const model& net, std::size_t depth = 3);
/// Without a quantifier, and with one to six temporal operators.
[[nodiscard]] pnslice::formula random_ltl(dice& roll, const std::function<pnslice::formula()>& atom,
                                          bool with_next = true);
[[nodiscard]] pnslice::formula random_ltl(dice& roll, const model& net, bool with_next = true);

} // namespace test

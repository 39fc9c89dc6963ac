// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/reduce/builtin_rules.hpp>
#include <pnslice/reduce/detail/fixpoint.hpp>

#include <utility>
#include <vector>

namespace pnslice {

struct reduce_options {
  /// Those that preserve the formula's class run, in this order.
  std::vector<any_rule> rules = builtin_rules();
  /// Scales the work that each costly rule may do; 0 turns them off.
  double effort = 1;
};

/// Slices and reduces the net, and simplifies the formula, until no rule applies. It explores no
/// states, and takes time and memory in proportion to the net. The time limit and the stop token
/// end it early, with a result that is as sound but larger.
template <marked_net Net>
[[nodiscard]] reduced_net reduce(const Net& net, const formula& f, limits bounds = {},
                                 const reduce_options& options = {}) {
  detail::fixpoint driver(net, f, options.rules, options.effort, std::move(bounds));
  driver.run();
  return driver.result(net);
}

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/reduce/builtin_rules.hpp>
#include <pnslice/reduce/detail/fixpoint.hpp>
#include <pnslice/reduce/reduce.hpp>

namespace pnslice::detail {

PNSLICE_API reduced_net run_rules(const petri_net& net, const formula& f, limits bounds,
                                  const reduce_options& options) {
  fixpoint driver(net, f, options.rules, options.effort, std::move(bounds));
  driver.run();
  return driver.result(net);
}

} // namespace pnslice::detail

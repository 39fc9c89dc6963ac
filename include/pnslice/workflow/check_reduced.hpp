// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/core/detail/api.hpp>
#include <pnslice/reduce/reduce.hpp>

namespace pnslice {
namespace detail {
[[nodiscard]] PNSLICE_API answer<verdict> reduce_and_ask(const ask_function& ask,
                                                         const petri_net& net, const formula& f,
                                                         limits bounds,
                                                         const reduce_options& options);
} // namespace detail

/// Reduces the net for the formula, in at most half of the time limit, and asks the checker about
/// what is left unless that decides it. The witness is the net's own, and is left out if
/// `reduction_map::witness` gives none.
template <checker Checker>
[[nodiscard]] answer<verdict> check_reduced(const Checker& tool, const petri_net& net,
                                            const formula& f, const limits& bounds = {},
                                            const reduce_options& options = {}) {
  return detail::reduce_and_ask(detail::asking(tool), net, f, bounds, options);
}

template <checker Checker, foreign_net Net>
[[nodiscard]] answer<verdict> check_reduced(const Checker& tool, const Net& net, const formula& f,
                                            const limits& bounds = {},
                                            const reduce_options& options = {}) {
  return check_reduced(tool, to_petri_net(net), f, bounds, options);
}

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/workflow/detail/impl/check_reduced.hpp>
#endif

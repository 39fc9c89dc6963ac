// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/short_run.hpp>
#include <pnslice/check/detail/jobs/reduced_verdict.hpp>
#include <pnslice/check/detail/schedule/footprint.hpp>
#include <pnslice/core/budget.hpp>
#include <pnslice/workflow/check_reduced.hpp>

#include <utility>

namespace pnslice::detail {

PNSLICE_API answer<verdict> reduce_and_ask(const ask_function& ask, const petri_net& net,
                                           const formula& f, limits bounds,
                                           const reduce_options& options) {
  if (!has_room_to_reduce(net, bounds))
    return ask(net, f, bounds);
  budget clock(bounds);
  if (bounds.time)
    *bounds.time /= 2;
  const reduced_net small = reduce(net, f, bounds, options);
  if (const std::optional<std::size_t> room = clock.memory_left())
    budget_access::hold(clock, std::min(bytes_of(small.net), *room));

  answer<verdict> found =
      small.verdict ? decided_by(small, f) : ask(small.net, small.formula, clock.remaining());
  if (!found.known())
    return found;
  verdict result = lifted(std::move(found).value(), small, net, f, bounds.memory);
  if (result.witness && fragment_of(f) == fragment::reachability)
    result.witness = shortened(net, goal_of(f).goal, std::move(*result.witness), clock.remaining());
  return result;
}

} // namespace pnslice::detail

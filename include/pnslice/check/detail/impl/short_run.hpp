// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/short_run.hpp>
#include <pnslice/explore/detail/run_trimmer.hpp>
#include <pnslice/logic/analysis.hpp>

#include <cstdint>

namespace pnslice::detail {

PNSLICE_API firing_sequence shortened(const petri_net& net, const formula& goal,
                                      firing_sequence run, const limits& bounds) {
  constexpr std::uint64_t least_work = 10'000'000;
  constexpr std::uint64_t work_per_step = 100;
  if (run.empty())
    return run;
  budget meter(bounds, least_work + work_per_step * run.size());
  static_cast<void>(within_limits([&] {
    const compact_net compact(net, whole(net));
    const predicate wanted(compact, over_places(net, goal));
    run_trimmer(compact, wanted, run, meter).trim();
    return true;
  }));
  return run;
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/short_run.hpp>
#include <pnslice/check/detail/evidence/shortest_run.hpp>
#include <pnslice/colour/detail/run_cutter.hpp>
#include <pnslice/explore/detail/goal/run_trimmer.hpp>
#include <pnslice/logic/analysis.hpp>

#include <cstdint>

namespace pnslice::detail {

[[nodiscard]] inline std::uint64_t work_to_shorten(const firing_sequence& run) noexcept {
  constexpr std::uint64_t least_work = 10'000'000;
  constexpr std::uint64_t work_per_step = 100;
  return least_work + work_per_step * run.size();
}

PNSLICE_API firing_sequence shortened(const petri_net& net, const formula& goal,
                                      firing_sequence run, const limits& bounds) {
  if (run.empty())
    return run;
  budget meter(bounds, work_to_shorten(run));
  static_cast<void>(within_limits([&] {
    const compact_net compact(net, whole(net));
    const predicate wanted(compact, over_places(net, goal));
    run_trimmer(compact, wanted, run, meter).trim();
    return true;
  }));
  // Trimming is slow to undo a long detour, while a goal that is near is soon found anew.
  constexpr std::size_t long_run = 100;
  constexpr std::uint64_t work_to_search = 5'000'000;
  if (run.size() < long_run)
    return run;
  budget brief(meter.remaining(), work_to_search);
  answer<firing_sequence> direct =
      within_limits([&] { return shortest_run(net, goal, std::nullopt, brief); });
  return direct.known() ? std::move(direct).value() : std::move(run);
}

PNSLICE_API verdict with_shorter_run(const coloured_net& net, const formula& goal, verdict found,
                                     const limits& bounds) {
  budget meter(bounds, work_to_shorten(*found.witness));
  coloured_run run{std::move(*found.witness), std::move(found.bindings)};
  static_cast<void>(within_limits([&] {
    colour::cut_needless_steps(net, goal, run, meter);
    return true;
  }));
  found.witness = std::move(run.transitions);
  found.bindings = std::move(run.bindings);
  return found;
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>

#include <concepts>
#include <new>
#include <utility>

// A verdict is never lost to the cost of its run.
namespace pnslice::detail {

[[nodiscard]] inline verdict without_runs(verdict found) {
  found.witness.reset();
  found.bindings = {};
  found.cycle.reset();
  found.cycle_bindings = {};
  found.delays = found.cycle_delays = {};
  found.final_wait = {};
  return found;
}

/// The verdict after `rework(verdict)`, or without its run if the machine has no room for that.
template <std::invocable<verdict&> Rework>
[[nodiscard]] verdict reworked(verdict found, Rework rework) {
  try {
    rework(found);
    return found;
  } catch (const std::bad_alloc&) {
    return without_runs(std::move(found));
  }
}

/// Without the run, if the machine has no room for a second one.
[[nodiscard]] inline verdict affordable_copy(const verdict& found) {
  try {
    return found;
  } catch (const std::bad_alloc&) {
    return {found.value, {}, found.techniques, found.culprits, found.warning};
  }
}

} // namespace pnslice::detail

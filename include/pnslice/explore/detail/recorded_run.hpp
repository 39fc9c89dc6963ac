// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// A run from the initial marking.
struct recorded_run {
  firing_sequence steps{};
  /// For a coloured net, one for each step.
  std::vector<std::vector<std::uint32_t>> bindings{};
  /// The steps from here on repeat for ever; if there are none, the run ends in a deadlock.
  std::optional<std::size_t> cycle_start{};

  /// Starts the cycle as early as it can, which leaves the endless run as it is.
  void roll_back() {
    const auto ends_alike = [&](const auto& items) {
      return items.empty() || items[*cycle_start - 1] == items.back();
    };
    while (cycle_start.value_or(0) != 0 && *cycle_start != steps.size() && ends_alike(steps) &&
           ends_alike(bindings)) {
      --*cycle_start;
      steps.pop_back();
      if (!bindings.empty())
        bindings.pop_back();
    }
  }
};

} // namespace pnslice::detail

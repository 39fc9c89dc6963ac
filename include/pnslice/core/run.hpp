// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/exact_time.hpp>
#include <pnslice/core/ids.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice {

/// A colour for each variable of a transition, by its number in the variable's sort.
using binding = std::vector<std::uint32_t>;

/// Steps of a model, from its initial marking.
struct run {
  firing_sequence transitions{};
  /// One for each transition if the model has colours, and else none.
  std::vector<binding> bindings{};
  /// The steps from this one on repeat for ever. If there are none, the run stays in a deadlock, or
  /// in a timed-arc net waits for ever.
  std::optional<std::size_t> cycle_start{};
  /// One before each transition if the model has time, and else none.
  std::vector<exact_time> delays{};
  /// After the last step, as tokens may have to grow too old for a deadlock.
  exact_time final_wait{};

  void append(const run& more) {
    transitions.insert(transitions.end(), more.transitions.begin(), more.transitions.end());
    bindings.insert(bindings.end(), more.bindings.begin(), more.bindings.end());
    const std::size_t joint = delays.size();
    delays.insert(delays.end(), more.delays.begin(), more.delays.end());
    if (!more.delays.empty())
      delays[joint] = delays[joint] + std::exchange(final_wait, {});
    final_wait = final_wait + more.final_wait;
  }

  /// Starts the cycle as early as it can, which leaves the endless run as it is. With delays it
  /// stays, as the clocks must be the same at both its ends.
  void roll_back() {
    const auto ends_alike = [&](const auto& items) {
      return items.empty() || items[*cycle_start - 1] == items.back();
    };
    while (delays.empty() && cycle_start.value_or(0) != 0 && *cycle_start != transitions.size() &&
           ends_alike(transitions) && ends_alike(bindings)) {
      --*cycle_start;
      transitions.pop_back();
      if (!bindings.empty())
        bindings.pop_back();
    }
  }

  [[nodiscard]] binding binding_at(std::size_t step) const {
    return bindings.empty() ? binding() : bindings.at(step);
  }
};

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/budget.hpp>
#include <pnslice/core/firing.hpp>

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace pnslice {

/// In ascending order.
template <transition_arcs Net>
[[nodiscard]] std::vector<transition_id> enabled_transitions(const Net& net,
                                                             const marking& tokens) {
  std::vector<transition_id> enabled;
  for (const transition_id t : transitions(net))
    if (is_enabled(net, tokens, t))
      enabled.push_back(t);
  return enabled;
}

/// Moves `tokens` on by `steps` transitions, each picked evenly among those enabled. It fires fewer
/// if it meets a deadlock or a limit. A seed gives the same run on every platform.
template <transition_arcs Net>
[[nodiscard]] firing_sequence random_run(const Net& net, marking& tokens, std::uint64_t steps,
                                         std::uint64_t seed, limits bounds = {}) {
  std::mt19937_64 chance(seed);
  detail::budget meter(std::move(bounds));
  firing_sequence fired;
  try {
    while (fired.size() < steps) {
      meter.spend(4 * net.transition_count());
      meter.require_memory(2 * sizeof(transition_id) * fired.size());
      const std::vector<transition_id> enabled = enabled_transitions(net, tokens);
      if (enabled.empty())
        break;
      fired.push_back(enabled[chance() % enabled.size()]);
      fire(net, tokens, fired.back());
      meter.count_states(1);
    }
  } catch (const detail::search_stopped&) {
    return fired;
  }
  return fired;
}

} // namespace pnslice

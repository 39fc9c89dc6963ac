// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/core/detail/enabled_ranking.hpp>
#include <pnslice/core/firing.hpp>

#include <cstddef>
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
  constexpr std::uint64_t work_per_step = 32;
  std::mt19937_64 chance(seed);
  budget meter(std::move(bounds));
  firing_sequence fired;
  detail::enabled_ranking<Net> enabled(net, tokens);
  try {
    while (fired.size() < steps) {
      meter.spend(work_per_step);
      meter.require_memory(2 * sizeof(transition_id) * fired.size());
      if (enabled.size() == 0)
        break;
      fired.push_back(enabled[chance() % enabled.size()]);
      fire(net, tokens, fired.back());
      enabled.follow(fired.back(), tokens, meter);
      meter.count_states(1);
    }
  } catch (const search_stopped&) {
    return fired;
  }
  return fired;
}

} // namespace pnslice

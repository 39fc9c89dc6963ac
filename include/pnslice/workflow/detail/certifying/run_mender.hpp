// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/shortest_run.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/logic/condition.hpp>

#include <cstdint>
#include <optional>
#include <utility>

namespace pnslice::detail {

/// A run to the goal that follows an old one as far as it can. A step that is not enabled gets a
/// short detour, or else is left out. Throws search_stopped.
[[nodiscard]] inline std::optional<firing_sequence>
mended_run(const petri_net& net, const formula& goal, const firing_sequence& old, budget& meter) {
  const std::uint64_t work_to_start = 20 * (net.arc_count() + net.place_count());
  constexpr std::uint64_t work_for_a_detour = 100'000;
  constexpr int most_detours = 8;
  firing_sequence steps;
  marking tokens = initial_marking(net);
  int detours = 0;
  const auto gets_to = [&](const formula& wanted) {
    budget own(meter.remaining(), work_for_a_detour + work_to_start);
    const auto detour = within_limits(
        [&] { return shortest_run(with_marking(net, tokens), wanted, std::nullopt, own); });
    meter.spend(own.work());
    for (const transition_id t : detour.known() ? detour.value() : firing_sequence())
      fire(net, tokens, steps.emplace_back(t));
    return detour.known();
  };
  for (const transition_id t : old)
    if (is_enabled(net, tokens, t) || (++detours <= most_detours && gets_to(formula::fireable(t))))
      fire(net, tokens, steps.emplace_back(t));
  steps = cut_at_goal(net, goal, std::move(steps));
  tokens = replay(net, steps);
  // A detour starts from another marking, so INITIAL must be spelt out first.
  if (!holds_in(net, tokens, goal) && !gets_to(over_places(net, goal)))
    return std::nullopt;
  return steps;
}

} // namespace pnslice::detail

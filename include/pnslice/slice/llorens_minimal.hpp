// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/answer.hpp>
#include <pnslice/core/detail/api.hpp>
#include <pnslice/graph/detail/compact_net.hpp>
#include <pnslice/slice/llorens_maximal.hpp>
#include <pnslice/slice/policy.hpp>
#include <pnslice/slice/sequence_slicer.hpp>

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {
namespace detail {
[[nodiscard]] PNSLICE_API answer<std::vector<std::uint32_t>>
find_shortest(const compact_net& net, std::vector<std::uint8_t> is_goal, const limits& bounds,
              std::uint64_t work_budget);
} // namespace detail

/// Llorens, Oliver, Silva and Tamarit (2023): the fewest steps until one raises a criterion place,
/// with their guards and the criterion places that the final one raises; nothing, if no run does.
/// This is a reachability problem, so the answer is unknown when the budget or a limit is reached.
struct llorens_minimal {
  static constexpr std::string_view name = "llorens_minimal";
  static constexpr preservation preserves = preservation::nothing;

  /// In arcs visited, so that results repeat on every machine.
  std::uint64_t work_budget = 500'000'000;

  template <marked_net Net>
  [[nodiscard]] answer<sequence_slice> operator()(slice_engine<Net>& engine,
                                                  const criterion& wanted) const {
    const slice region = llorens_maximal{}(engine, wanted);
    const std::vector<transition_id> transitions(region.transitions.begin(),
                                                 region.transitions.end());
    const std::vector<place_id> places(region.places.begin(), region.places.end());
    const detail::compact_net net(engine.net(), region);
    const place_set targets = wanted.places();
    const auto raised_targets = [&](std::uint32_t t) {
      place_set raised;
      for (const auto& change : net.changes[t])
        if (change.raises && targets.contains(places[change.place]))
          raised.insert(places[change.place]);
      return raised;
    };
    std::vector<std::uint8_t> is_goal(transitions.size());
    for (std::uint32_t t = 0; t < transitions.size(); ++t)
      is_goal[t] = !raised_targets(t).empty();

    const auto found = detail::find_shortest(net, std::move(is_goal), engine.bounds(), work_budget);
    if (!found.known())
      return found.failure();
    const std::vector<std::uint32_t>& steps = found.value();
    if (steps.empty())
      return sequence_slice{};
    firing_sequence sequence;
    for (const std::uint32_t t : steps)
      sequence.push_back(transitions[t]);
    return sequence_slice{
        engine.with_guards({raised_targets(steps.back()), transition_set(sequence)}), sequence};
  }
};

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/slice/detail/impl/llorens_minimal.hpp>
#endif

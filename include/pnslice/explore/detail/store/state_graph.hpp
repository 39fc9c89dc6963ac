// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/store/cursor.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

namespace pnslice::detail {

/// The states of a model under some firing rule, made as a search asks for them. They are numbered
/// as they are met, and the initial one is 0. One of them is the current one.
template <class Graph>
concept state_graph = std::constructible_from<Graph, const typename Graph::rule&, budget&> &&
    requires(Graph& graph, std::uint32_t state, std::span<const std::uint32_t> steps) {
  /// Whether it is the rule of place/transition nets. Stubborn sets, and the test for a run that
  /// can be pumped, hold only for that.
  { Graph::is_plain } -> std::convertible_to<bool>;
  /// The nodes that conditions speak of.
  { graph.net() } -> std::same_as<const compact_net&>;
  { graph.size() } -> std::same_as<std::uint32_t>;
  graph.go_to(state);
  /// The current state's marking, on which conditions are evaluated.
  { graph.here() } -> std::same_as<cursor&>;
  /// The transitions that can fire in the current state.
  { graph.steps() } -> std::same_as<std::span<const std::uint32_t>>;
  /// The state after each of them. A new one has a number from the old size on.
  { graph.successors(steps) } -> std::same_as<std::span<const std::uint32_t>>;
};

/// The transitions along a path of states. A deadlock may follow itself.
template <state_graph Graph>
[[nodiscard]] firing_sequence steps_along(Graph& states, std::span<const std::uint32_t> path) {
  firing_sequence steps;
  for (std::size_t i = 1; i < path.size(); ++i) {
    states.go_to(path[i - 1]);
    for (const std::uint32_t& t : states.steps())
      if (states.successors({&t, 1})[0] == path[i]) {
        steps.push_back(transition_id{t});
        break;
      }
  }
  return steps;
}

} // namespace pnslice::detail

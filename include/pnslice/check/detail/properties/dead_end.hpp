// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/check/detail/evidence/reason_wording.hpp>
#include <pnslice/core/token_game.hpp>
#include <pnslice/explore/detail/store/reachability_graph.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

// Where a run that cannot complete ends up.
namespace pnslice::detail {

/// A run into a deadlock, or else into markings that cannot be left.
struct dead_end {
  firing_sequence run;
  /// By transition, whether it goes on firing there.
  std::vector<bool> still_fires;
};

/// The nearest deadlock if there is one. Nothing if the net is unbounded.
[[nodiscard]] inline std::optional<dead_end> explore_to_dead_end(const petri_net& net,
                                                                 budget& meter) {
  const compact_net compact(net, whole(net));
  reachability_graph graph(meter);
  search_tree tree(meter);
  const auto status = explorer(compact, meter).run([&](const explorer::visit& node) {
    graph.add(node);
    tree.extend(node.state, node.transitions, node.targets);
    return !node.targets.empty();
  });
  dead_end found{{}, std::vector<bool>(net.transition_count())};
  const auto states = static_cast<std::uint32_t>(graph.targets.rows());
  if (status == explorer::status::unbounded)
    return std::nullopt;
  std::uint32_t end = states - 1;
  if (status == explorer::status::finished) {
    const components parts = graph.condensed(meter);
    for (std::uint32_t state = states; state-- != 0;) {
      if (parts.of[state] != 0) // No edge leaves the first.
        continue;
      end = state;
      for (const std::uint32_t t : graph.transitions[state])
        found.still_fires[t] = true;
    }
  }
  found.run = tree.path_to(end);
  return found;
}

/// Nothing if a moment's work finds none.
[[nodiscard]] inline std::optional<dead_end> find_dead_end(const petri_net& net,
                                                           const limits& bounds) {
  constexpr std::uint64_t most_work = 10'000'000;
  constexpr std::uint64_t steps_per_transition = 4;
  budget meter(bounds, most_work);
  if (const auto explored = within_limits([&] { return explore_to_dead_end(net, meter); });
      explored.known() && explored.value())
    return explored.value();
  marking tokens = initial_marking(net);
  firing_sequence run =
      random_run(net, tokens, steps_per_transition * net.transition_count(), 0, meter.remaining());
  if (!enabled_transitions(net, tokens).empty())
    return std::nullopt;
  return dead_end{std::move(run), std::vector<bool>(net.transition_count())};
}

/// The transitions that have tokens on an input, but never fire again.
[[nodiscard]] inline std::vector<waiting_transition>
waiting_at(const petri_net& net, const marking& tokens, const dead_end& end) {
  std::vector<waiting_transition> all;
  for (const transition_id t : transitions(net)) {
    bool has_tokens = false;
    net.for_each_input(t, [&](place_id p, token_count /*weight*/) {
      has_tokens = has_tokens || tokens[index(p)] != 0;
    });
    if (has_tokens && !end.still_fires[index(t)])
      all.push_back({t, blockers_of(net, tokens, t)});
  }
  return all;
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/graph/detail/compact_net.hpp>
#include <pnslice/graph/detail/stubborn_set.hpp>
#include <pnslice/slice/detail/distance_estimate.hpp>
#include <pnslice/slice/detail/marking_tree.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A* for a shortest firing sequence that ends in a goal transition, over stubborn sets.
class shortest_sequence {
public:
  shortest_sequence(const compact_net& net, std::vector<std::uint8_t> is_goal, budget& meter)
      : net_(net), is_goal_(std::move(is_goal)), meter_(meter), estimate_(net, is_goal_),
        stubborn_(net), markings_(net.initial, meter), tokens_(net.initial) {
    for (std::uint32_t t = 0; t < net.transition_count(); ++t)
      if (is_goal_[t] != 0)
        goals_.push_back(t);
  }

  /// Empty if there is none. Throws search_stopped.
  [[nodiscard]] std::vector<std::uint32_t> run() {
    offer({.tokens = marking_tree::initial}, 0);
    while (!open_.empty()) {
      const entry next = open_.top();
      open_.pop();
      state& current = states_[next.state];
      if (next.steps != current.steps)
        continue; // A shorter way here has been found since.
      load(current.tokens);
      // Estimating costs a pass over the net, so it waits until a state is really considered.
      if (current.estimate == not_estimated && is_worth_estimating(current)) {
        current.estimate = estimate_(tokens_, meter_).value_or(hopeless);
        estimated_at_ = meter_.work();
      }
      if (current.estimate == hopeless)
        continue;
      if (current.steps + current.estimate > next.bound)
        open_.push({current.steps + current.estimate, next.steps, next.state});
      else if (const auto goal = expand(next))
        return path_to(next.state, *goal);
    }
    return {};
  }

private:
  static constexpr std::uint64_t not_estimated = 0;
  static constexpr std::uint64_t hopeless = ~std::uint64_t{0};
  static constexpr std::uint64_t work_per_state = 64;

  struct state {
    marking_tree::root tokens{};
    std::uint32_t parent = 0;
    std::uint32_t transition = 0;
    std::uint32_t steps = 0;
    /// How many of the latest steps had no alternative.
    std::uint32_t forced_steps = 0;
    std::uint64_t estimate = not_estimated;
  };

  struct entry {
    std::uint64_t bound;
    std::uint32_t steps;
    std::uint32_t state;

    /// The least bound goes first, then the deepest.
    friend bool operator<(const entry& a, const entry& b) noexcept {
      return std::tuple(b.bound, a.steps, b.state) < std::tuple(a.bound, b.steps, a.state);
    }
  };

  /// A long run without choices gains little from estimates, so they get only a share of its work.
  /// A state without one keeps its parent's bound, which is as valid.
  [[nodiscard]] bool is_worth_estimating(const state& reached) const noexcept {
    constexpr std::uint32_t long_run = 32;
    constexpr std::uint64_t share = 8;
    return reached.forced_steps < long_run ||
           meter_.work() - estimated_at_ > share * estimate_.cost();
  }

  void load(marking_tree::root wanted) {
    markings_.for_each_difference(std::exchange(loaded_, wanted), wanted,
                                  [&](std::uint32_t p, token_count tokens) {
                                    tokens_[p] = tokens;
                                    stubborn_.notice(p);
                                  });
  }

  /// An enabled goal, if there is one.
  std::optional<std::uint32_t> expand(const entry& from) {
    stubborn_.clear();
    for (const std::uint32_t goal : goals_)
      stubborn_.add(goal);
    const auto enabled = stubborn_.close(tokens_);
    std::optional<std::uint32_t> first_goal;
    for (const std::uint32_t t : enabled)
      if (is_goal_[t] != 0)
        first_goal = std::min(t, first_goal.value_or(t));
    if (first_goal)
      return first_goal;
    meter_.spend(stubborn_.work());
    const std::uint32_t forced_steps =
        enabled.size() == 1 ? states_[from.state].forced_steps + 1 : 0;
    for (const std::uint32_t t : enabled)
      offer({markings_.changed(loaded_, net_.changes[t]), from.state, t, from.steps + 1,
             forced_steps},
            from.bound);
    return std::nullopt;
  }

  /// Opens a state, unless its marking is known by a way as short.
  void offer(state reached, std::uint64_t bound) {
    meter_.spend(work_per_state);
    const std::uint64_t hash = scramble(static_cast<std::uint32_t>(reached.tokens));
    auto number =
        known_.find(hash, [&](std::uint32_t n) { return states_[n].tokens == reached.tokens; });
    if (!number) {
      number = store(hash);
    } else if (states_[*number].steps <= reached.steps) {
      return;
    }
    reached.estimate = states_[*number].estimate;
    states_[*number] = reached;
    open_.push({std::max<std::uint64_t>(bound, reached.steps + 1), reached.steps, *number});
  }

  std::uint32_t store(std::uint64_t hash) {
    constexpr std::size_t growth = 3; // A vector that doubles holds both copies for a moment.
    meter_.count_states(1);
    meter_.require_memory(
        growth *
        (markings_.bytes() + states_.size() * (sizeof(state) + sizeof(entry)) + known_.bytes()));
    const auto number = static_cast<std::uint32_t>(states_.size());
    known_.insert(hash, number);
    states_.emplace_back();
    return number;
  }

  [[nodiscard]] std::vector<std::uint32_t> path_to(std::uint32_t number, std::uint32_t goal) const {
    std::vector<std::uint32_t> path{goal};
    for (; number != 0; number = states_[number].parent)
      path.push_back(states_[number].transition);
    std::ranges::reverse(path);
    return path;
  }

  const compact_net& net_;
  std::vector<std::uint8_t> is_goal_;
  std::vector<std::uint32_t> goals_;
  budget& meter_;
  distance_estimate estimate_;
  stubborn_set stubborn_;
  marking_tree markings_;
  marking tokens_;
  marking_tree::root loaded_ = marking_tree::initial;
  std::uint64_t estimated_at_ = 0;
  std::vector<state> states_;
  hash_index known_;
  std::priority_queue<entry> open_;
};

} // namespace pnslice::detail

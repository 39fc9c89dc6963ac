// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/budget.hpp>
#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/graph/detail/compact_net.hpp>
#include <pnslice/graph/detail/stubborn_set.hpp>
#include <pnslice/slice/detail/distance_estimate.hpp>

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
/// A marking is stored as its differences from the initial one, which are few even in a huge net.
class shortest_sequence {
public:
  shortest_sequence(const compact_net& net, std::vector<std::uint8_t> is_goal, budget& meter)
      : net_(net), is_goal_(std::move(is_goal)), meter_(meter), estimate_(net, is_goal_),
        stubborn_(net), tokens_(net.initial) {
    for (std::uint32_t t = 0; t < net.transition_count(); ++t)
      if (is_goal_[t] != 0)
        goals_.push_back(t);
  }

  /// Empty if there is none. Throws search_stopped.
  [[nodiscard]] std::vector<std::uint32_t> run() {
    offer({}, 0);
    while (!open_.empty()) {
      const entry next = open_.top();
      open_.pop();
      state& current = states_[next.state];
      if (next.steps != current.steps)
        continue; // A shorter way here has been found since.
      load(next.state);
      // Estimating costs a pass over the net, so it waits until a state is really considered.
      if (current.estimate == not_estimated)
        current.estimate = estimate_(tokens_, meter_).value_or(hopeless);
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

  using difference = std::pair<std::uint32_t, token_count>;

  struct state {
    std::uint32_t parent = 0;
    std::uint32_t transition = 0;
    std::uint32_t steps = 0;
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

  void load(std::uint32_t number) {
    for (const difference& each : markings_[loaded_])
      tokens_[each.first] = net_.initial[each.first];
    for (const difference& each : markings_[number])
      tokens_[each.first] = each.second;
    loaded_ = number;
  }

  /// An enabled goal, if there is one.
  std::optional<std::uint32_t> expand(const entry& from) {
    stubborn_.clear();
    for (const std::uint32_t goal : goals_) {
      if (net_.is_enabled(tokens_, goal))
        return goal;
      stubborn_.add(goal);
    }
    const auto enabled = stubborn_.close(tokens_);
    meter_.spend(stubborn_.work());
    for (const std::uint32_t t : enabled) {
      make_successor(t);
      offer({from.state, t, from.steps + 1}, from.bound);
    }
    return std::nullopt;
  }

  void make_successor(std::uint32_t t) {
    successor_.clear();
    const auto before = std::as_const(markings_)[loaded_];
    auto kept = before.begin();
    for (const compact_net::change& change : net_.changes[t]) {
      for (; kept != before.end() && kept->first <= change.place; ++kept)
        if (kept->first != change.place)
          successor_.push_back(*kept);
      if (const token_count after = change.applied_to(tokens_[change.place]);
          after != net_.initial[change.place])
        successor_.emplace_back(change.place, after);
    }
    successor_.insert(successor_.end(), kept, before.end());
  }

  /// Opens the marking in successor_, unless it is known by a way as short.
  void offer(state reached, std::uint64_t bound) {
    meter_.spend(work_per_state + sizeof(difference) / 2 * successor_.size());
    std::uint64_t hash = 0;
    for (const difference& each : successor_)
      hash = scramble(scramble(hash + each.first) + each.second);
    auto number = known_.find(
        hash, [&](std::uint32_t n) { return std::ranges::equal(markings_[n], successor_); });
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
    constexpr std::size_t most_items = std::size_t{1} << 31U;
    constexpr std::size_t growth = 3; // A vector that doubles holds both copies for a moment.
    if (markings_.item_count() > most_items)
      throw search_stopped{
          {unknown::cause::memory_limit, "the search holds as many markings as it can number"}};
    meter_.count_states(1);
    meter_.require_memory(growth *
                          (markings_.item_count() * sizeof(difference) +
                           states_.size() * (sizeof(state) + sizeof(entry)) + known_.bytes()));
    const auto number = static_cast<std::uint32_t>(states_.size());
    markings_.add_row(successor_);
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
  marking tokens_;
  std::uint32_t loaded_ = 0;
  jagged_array<difference> markings_;
  std::vector<difference> successor_;
  std::vector<state> states_;
  hash_index known_;
  std::priority_queue<entry> open_;
};

} // namespace pnslice::detail

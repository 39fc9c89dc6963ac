// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/explore/detail/goal_guide.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <optional>
#include <span>

namespace pnslice::detail {

/// Seeded random walks from the initial marking. They store nothing but the current run, and differ
/// in length and in habits, since no one way of choosing suits all nets.
class random_walker {
public:
  random_walker(const compact_net& net, const predicate& goal, bool use_stubborn_sets,
                std::uint64_t seed, budget& meter)
      : goal_(goal), meter_(meter), guide_(net, goal, use_stubborn_sets, meter), here_(net, meter),
        path_(meter.memory()), random_(scramble(seed)) {}

  [[nodiscard]] token_count peak() const noexcept { return here_.peak(); }

  /// Goes on for about this much work. The initial marking must not be a goal.
  [[nodiscard]] std::optional<firing_sequence> run(std::uint64_t work) {
    for (const std::uint64_t start = meter_.work(); meter_.work() - start < work;) {
      const std::optional<std::uint32_t> t = path_.size() < length_ ? choose() : std::nullopt;
      if (!t) {
        restart();
        continue;
      }
      path_.push_back(transition_id{*t}); // First, so that both stay in step if memory runs out.
      here_.fire(*t);
      meter_.count_step();
      meter_.spend(step_cost + (goal_.sees(*t) ? goal_.size() / 2 : 0));
      if (goal_.sees(*t) && goal_.holds(here_))
        return firing_sequence(path_.begin(), path_.end());
    }
    return std::nullopt;
  }

private:
  static constexpr std::uint64_t step_cost = 16;
  static constexpr std::uint64_t shortest_walk = 256;
  /// A walk may take an eighth of the memory, but counts no more than this as available.
  static constexpr std::size_t most_memory = std::size_t{128} << 20U;

  struct habits {
    /// Keep to the stubborn set.
    bool guided = false;
    /// Of a few transitions, take the one that comes closest to the goal.
    bool greedy = false;
    /// Of a few transitions, take the one that this walk likes best.
    bool biased = false;
    /// Fire the same transition again, to move many tokens one way.
    bool persistent = false;
  };

  std::uint64_t below(std::uint64_t bound) noexcept {
    return (scramble(random_++) >> 32U) * bound >> 32U;
  }

  void restart() {
    here_.reset();
    meter_.spend(step_cost);
    path_.clear();
    // Each doubling of the length is half as frequent, so all lengths get a like share of the work.
    length_ = std::min(shortest_walk << std::countr_zero(++walks_), longest_walk_);
    habits_ = {below(4) == 0, below(2) == 0, below(2) == 0, below(3) == 0};
    taste_ = scramble(random_++);
  }

  std::optional<std::uint32_t> choose() {
    constexpr std::uint64_t mean_repeats = 64;
    if (habits_.persistent && !path_.empty() && here_.is_enabled(index(path_.back())) &&
        below(mean_repeats) != 0)
      return index(path_.back());
    const std::span<const std::uint32_t> moves =
        habits_.guided ? guide_.moves(here_) : here_.enabled();
    if (moves.empty())
      return std::nullopt;
    std::uint32_t best = moves[below(moves.size())];
    if (moves.size() == 1 || (!habits_.greedy && !habits_.biased))
      return best;
    distance_here_.reset();
    auto best_rank = rank(best);
    for (std::uint64_t rivals = below(2 + taste_ % 16); rivals != 0; --rivals) {
      const std::uint32_t rival = moves[below(moves.size())];
      if (const auto rival_rank = rank(rival); rival_rank < best_rank) {
        best = rival;
        best_rank = rival_rank;
      }
    }
    return best;
  }

  std::pair<std::int64_t, std::uint64_t> rank(std::uint32_t t) {
    meter_.note(4);
    const std::uint64_t liking = habits_.biased ? scramble(taste_ + t) : 0;
    if (!habits_.greedy || !goal_.sees(t))
      return {0, liking};
    const auto measure = [&] {
      meter_.note(goal_.size());
      return static_cast<std::int64_t>(goal_.distance(here_));
    };
    if (!distance_here_)
      distance_here_ = measure();
    return {here_.peek(t, measure) - *distance_here_, liking};
  }

  const predicate& goal_;
  budget& meter_;
  goal_guide guide_;
  cursor here_;
  std::pmr::deque<transition_id> path_;
  std::uint64_t random_;
  std::uint64_t longest_walk_ =
      std::min(meter_.memory_left().value_or(most_memory), most_memory) / 8 / sizeof(transition_id);
  std::uint64_t walks_ = 0;
  std::uint64_t length_ = 0;
  std::uint64_t taste_ = 0;
  habits habits_;
  std::optional<std::int64_t> distance_here_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/run.hpp>
#include <pnslice/graph/features.hpp>

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Which steps of a run come after which, with each stretch that repeats folded into its first
/// round.
class causal_order {
public:
  static constexpr std::size_t most_boxes = 200;

  /// `length` steps from `start` on, which come `rounds` times in a row.
  struct stretch {
    std::size_t start;
    std::size_t length;
    std::size_t rounds;
    std::size_t first_box;
  };

  struct arrow {
    std::set<place_id> places{};
    /// It only takes tokens away that inhibit the other.
    bool unblocks = true;
  };

  causal_order(const petri_net& net, const run& steps) : net_(net), steps_(steps) {
    for (std::size_t boxes = 0;
         shown_ < steps.transitions.size() && boxes + longest_period <= most_boxes;) {
      const stretch& next = stretches_.emplace_back(longest_repeat(shown_, boxes));
      for (std::size_t i = 0; i < next.length * next.rounds; ++i)
        fire(steps.transitions[shown_++], boxes + i % next.length);
      boxes += next.length;
    }
    drop_implied_arrows();
  }

  [[nodiscard]] const std::vector<stretch>& stretches() const noexcept { return stretches_; }
  /// By the box at their head, and then that at their tail, which is the earlier one.
  [[nodiscard]] const std::map<std::pair<std::size_t, std::size_t>, arrow>&
  arrows() const noexcept {
    return arrows_;
  }
  [[nodiscard]] std::size_t steps_shown() const noexcept { return shown_; }

private:
  static constexpr std::size_t longest_period = 32;

  /// A place's tokens, the oldest first, by the box that gave them.
  struct holding {
    std::deque<std::pair<std::optional<std::size_t>, wide_int>> batches{};
    wide_int count = 0;
    /// The boxes that have lowered it, each with what it held before.
    std::vector<std::pair<std::size_t, wide_int>> lowerers{};
  };

  [[nodiscard]] stretch longest_repeat(std::size_t start, std::size_t first_box) const {
    const firing_sequence& all = steps_.transitions;
    const std::size_t end = steps_.cycle_start > start ? *steps_.cycle_start : all.size();
    stretch best{start, 1, 1, first_box};
    for (std::size_t length = 1; length <= longest_period && start + 2 * length <= end; ++length) {
      std::size_t same = start + length;
      while (same < end && all[same] == all[same - length])
        ++same;
      if (const std::size_t rounds = (same - start) / length;
          rounds > 1 && rounds * length > best.rounds * best.length)
        best = {start, length, rounds, first_box};
    }
    return best;
  }

  void link(std::optional<std::size_t> from, std::size_t to, place_id p, bool unblocks) {
    if (!from || *from >= to)
      return;
    arrow& made = arrows_[{to, *from}];
    made.places.insert(p);
    made.unblocks = made.unblocks && unblocks;
  }

  /// Tokens that a step only reads keep their giver, so readers need no order.
  void fire(transition_id t, std::size_t box) {
    for (const auto& [p, arcs] : links_of(net_, t)) {
      const wide_int initial = net_.initial_tokens(p);
      holding& held =
          holdings_.try_emplace(p, holding{{{std::nullopt, initial}}, initial}).first->second;
      wide_int needed = arcs.input;
      for (auto batch = held.batches.begin(); needed > 0 && batch != held.batches.end();
           needed -= batch++->second)
        link(batch->first, box, p, false);
      const auto unblocker =
          std::find_if(held.lowerers.rbegin(), held.lowerers.rend(),
                       [least = arcs.inhibitor](const auto& each) { return each.second >= least; });
      if (arcs.inhibitor != 0 && unblocker != held.lowerers.rend())
        link(unblocker->first, box, p, true);
      change(held, wide_int{arcs.output} - arcs.input, box);
    }
  }

  static void change(holding& held, wide_int gain, std::size_t box) {
    if (gain < 0) {
      std::erase_if(held.lowerers, [&](const auto& each) {
        return each.second <= held.count || each.first == box;
      });
      held.lowerers.emplace_back(box, held.count);
    }
    held.count += gain;
    if (gain > 0 && (held.batches.empty() || held.batches.back().first != box))
      held.batches.emplace_back(box, 0);
    if (gain > 0)
      held.batches.back().second += gain;
    for (; !held.batches.empty() && gain <= 0; held.batches.pop_front())
      if ((gain += held.batches.front().second) > 0)
        return void(held.batches.front().second = gain);
  }

  void drop_implied_arrows() {
    std::vector<std::bitset<most_boxes>> before(most_boxes);
    std::vector<std::bitset<most_boxes>> long_before(most_boxes);
    for (const auto& [ends, each] : arrows_) {
      long_before[ends.first] |= before[ends.second];
      (before[ends.first] |= before[ends.second]).set(ends.second);
    }
    std::erase_if(arrows_, [&](const auto& each) {
      return long_before[each.first.first][each.first.second];
    });
  }

  const petri_net& net_;
  const run& steps_;
  std::size_t shown_ = 0;
  std::vector<stretch> stretches_;
  std::map<place_id, holding> holdings_;
  std::map<std::pair<std::size_t, std::size_t>, arrow> arrows_;
};

} // namespace pnslice::detail

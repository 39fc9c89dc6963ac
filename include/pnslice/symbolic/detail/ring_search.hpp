// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/symbolic/detail/saturator.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

namespace pnslice::detail::symbolic {

/// A shortest run into a set of reachable markings: it takes the markings at each distance until
/// they meet the set, and then steps back through them.
class ring_search {
public:
  ring_search(diagram_space& space, node targets)
      : space_(space), engine_(space), targets_(space.nodes, targets),
        seen_(space.nodes, space.singleton(space.net.initial)) {
    rings_.emplace_back(space.nodes, seen_);
  }

  /// Nothing once the budget's work passes `until`; it goes on with the next call.
  [[nodiscard]] std::optional<firing_sequence> run(std::uint64_t until) {
    while (!tokens_) {
      if (const node met = space_.sets.intersect(rings_.back(), targets_); met != nothing) {
        tokens_ = space_.member_of(met);
        break;
      }
      const std::optional<node> next =
          engine_.image(rings_.back(), space_.transitions(way::forward).any, until);
      if (!next)
        return std::nullopt;
      rings_.emplace_back(space_.nodes, space_.sets.subtract(*next, seen_));
      seen_ = space_.sets.unite(seen_, *next);
      if (space_.nodes.meter().work() > until)
        return std::nullopt;
    }
    while (rings_.size() > 1) {
      rings_.pop_back();
      step_back();
      if (space_.nodes.meter().work() > until)
        return std::nullopt;
    }
    return firing_sequence(steps_.rbegin(), steps_.rend());
  }

private:
  void step_back() {
    marking& tokens = *tokens_;
    for (std::size_t t = 0; t < space_.net.steps.size(); ++t) {
      const step_rule& step = space_.net.steps[t];
      space_.nodes.meter().spend(2);
      if (!std::ranges::all_of(step, [&](const place_rule& each) {
            const wide_int before = tokens[each.place] - each.effect;
            return before >= each.least && before <= each.most;
          }))
        continue;
      for (const place_rule& each : step)
        tokens[each.place] -= static_cast<token_count>(each.effect);
      if (space_.contains(rings_.back(), tokens))
        return steps_.push_back(to_id<transition_id>(t));
      for (const place_rule& each : step)
        tokens[each.place] += static_cast<token_count>(each.effect);
    }
    throw search_stopped{{unknown::cause::disagreement, "a marking has no predecessor"}};
  }

  diagram_space& space_;
  saturator engine_;
  held_node targets_;
  held_node seen_;
  std::deque<held_node> rings_;
  std::optional<marking> tokens_;
  /// From the last.
  firing_sequence steps_;
};

} // namespace pnslice::detail::symbolic

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/random_source.hpp>
#include <pnslice/symbolic/detail/condition_filter.hpp>
#include <pnslice/symbolic/detail/path_counter.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace pnslice::detail::symbolic {

/// A net is live if every transition fires in every component that cannot be left. This finds those
/// one by one, and each time sets aside all markings that lead to it.
class bottom_components {
public:
  struct outcome {
    /// Nothing if the net is live.
    std::optional<transition_id> lost;
  };

  bottom_components(diagram_space& space, node reachable)
      : space_(space), engine_(space), all_(space.nodes, reachable), open_(space.nodes, reachable),
        seed_(space.nodes, space.singleton(space.net.initial)), ahead_(space.nodes, reachable) {
    if (const node dead = condition_filter(space)(all_, formula::deadlock()); dead != nothing)
      ahead_ = dead;
  }

  /// Nothing once the budget's work passes `until`; it goes on with the next call.
  [[nodiscard]] std::optional<outcome> run(std::uint64_t until) {
    do {
      if (phase_ == phase::looking) {
        const std::vector<presence> fires = enabled_somewhere(space_, layered_set(space_, ahead_));
        if (const auto lost = std::ranges::find(fires, false, &presence::is_some);
            lost != fires.end())
          return outcome{to_id<transition_id>(static_cast<std::size_t>(lost - fires.begin()))};
        phase_ = phase::returning;
      } else if (!advance(until)) {
        return std::nullopt;
      }
      if (open_ == nothing)
        return outcome{};
    } while (space_.nodes.meter().work() <= until);
    return std::nullopt;
  }

  /// Once a transition is lost: markings from which it can never fire.
  [[nodiscard]] node hopeless() const noexcept { return ahead_; }

private:
  enum class phase { spreading, looking, returning, setting_aside };

  bool advance(std::uint64_t until) {
    const std::optional<node> found =
        phase_ == phase::spreading   ? engine_.closure(seed_, way::forward, nothing, until)
        : phase_ == phase::returning ? engine_.closure(seed_, way::backward, ahead_, until)
                                     : engine_.closure(ahead_, way::backward, all_, until);
    if (!found)
      return false;
    if (phase_ == phase::spreading) {
      ahead_ = *found;
      phase_ = phase::looking;
    } else if (phase_ == phase::setting_aside) {
      open_ = space_.sets.subtract(open_, *found);
      start_from(open_);
    } else if (*found == ahead_) {
      phase_ = phase::setting_aside;
    } else {
      start_from(space_.sets.subtract(ahead_, *found));
    }
    return true;
  }

  /// A walk first passes most components that can be left.
  void start_from(node candidates) {
    constexpr std::size_t tries_per_transition = 64;
    constexpr std::size_t most_tries = 1'000'000;
    if (candidates == nothing)
      return;
    const std::vector<step_rule>& steps = space_.net.steps;
    marking tokens = space_.member_of(candidates);
    for (std::size_t left = std::min(most_tries, tries_per_transition * steps.size()); left != 0;
         --left) {
      const step_rule& step = steps[random_.below(steps.size())];
      space_.nodes.meter().spend(4);
      if (std::ranges::all_of(step, [&](const place_rule& each) {
            return tokens[each.place] >= each.least && tokens[each.place] <= each.most;
          }))
        for (const place_rule& each : step)
          tokens[each.place] += static_cast<token_count>(each.effect);
    }
    seed_ = space_.singleton(tokens);
    phase_ = phase::spreading;
  }

  diagram_space& space_;
  saturator engine_;
  random_source random_{0};
  held_node all_;
  /// No marking of it leads to a component that has been looked at.
  held_node open_;
  held_node seed_;
  /// What can be reached from the seed.
  held_node ahead_;
  phase phase_ = phase::looking;
};

} // namespace pnslice::detail::symbolic

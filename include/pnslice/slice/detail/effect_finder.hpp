// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/slice/criterion.hpp>

#include <utility>
#include <vector>

namespace pnslice::detail {

/// Finds the transitions that raise or lower a place, in time linear in the place's arcs.
template <net_structure Net>
class effect_finder {
public:
  explicit effect_finder(const Net& net)
      : net_(&net), consumed_(effect_indexed<Net> ? 0 : net.transition_count()) {}

  /// Calls `visit(t, direction::high)` for raisers and `visit(t, direction::low)` for lowerers, as
  /// far as `wanted` asks for them and `skip(t)` is false. `visit` must not call this again.
  template <class Skip, class Visit>
  void for_each_changer(place_id p, direction wanted, Skip skip, Visit visit) {
    const bool raisers = includes(wanted, direction::high);
    const bool lowerers = includes(wanted, direction::low);
    const auto offer = [&](direction effect) {
      return [&skip, &visit, effect](transition_id t) {
        if (!skip(t))
          visit(t, effect);
      };
    };
    if constexpr (effect_indexed<Net>) {
      if (raisers)
        net_->for_each_raiser(p, offer(direction::high));
      if (lowerers)
        net_->for_each_lowerer(p, offer(direction::low));
    } else {
      note_consumers(p, skip);
      net_->for_each_producer(p, [&](transition_id t, token_count produced) {
        if (skip(t) || produced < consumed_[index(t)])
          return;
        if (produced > std::exchange(consumed_[index(t)], 0) && raisers)
          visit(t, direction::high);
      });
      for (const transition_id t : consumers_)
        if (std::exchange(consumed_[index(t)], 0) != 0 && lowerers)
          visit(t, direction::low);
      consumers_.clear();
    }
  }

private:
  template <class Skip>
  void note_consumers(place_id p, Skip& skip) {
    for (const transition_id t : consumers_) // Left over only if a visitor threw.
      consumed_[index(t)] = 0;
    consumers_.clear();
    net_->for_each_consumer(p, [&](transition_id t, token_count weight) {
      if (skip(t))
        return;
      consumers_.push_back(t);
      consumed_[index(t)] = weight;
    });
  }

  const Net* net_;
  std::vector<token_count> consumed_;
  std::vector<transition_id> consumers_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/detail/jagged_array.hpp>

#include <span>

namespace pnslice::detail {

/// The dependencies of a net, turned round.
class influence_index {
public:
  /// `for_each_changer(p, visit)` visits the transitions that change `p`.
  template <net_structure Net, class Changers>
  influence_index(const Net& net, Changers for_each_changer)
      : inhibited_(jagged_array<transition_id>::grouped(
            net.place_count(),
            [&](auto emit) {
              for (const transition_id t : transitions(net))
                net.for_each_inhibitor(
                    t, [&](place_id p, token_count /*weight*/) { emit(index(p), t); });
            })),
        changed_(jagged_array<place_id>::grouped(net.transition_count(), [&](auto emit) {
          for (const place_id p : places(net))
            for_each_changer(p, [&](transition_id t) { emit(index(t), p); });
        })) {}

  [[nodiscard]] std::span<const transition_id> inhibited_by(place_id p) const noexcept {
    return inhibited_[index(p)];
  }
  [[nodiscard]] std::span<const place_id> changed_by(transition_id t) const noexcept {
    return changed_[index(t)];
  }

private:
  jagged_array<transition_id> inhibited_;
  jagged_array<place_id> changed_;
};

} // namespace pnslice::detail

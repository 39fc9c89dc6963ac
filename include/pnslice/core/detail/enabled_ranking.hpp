// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/core/firing.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The enabled transitions of a changing marking, by their rank in ascending order.
template <transition_arcs Net>
class enabled_ranking {
public:
  enabled_ranking(const Net& net, marking tokens)
      : net_(net), tokens_(std::move(tokens)), heaviest_guard_(net.place_count()),
        blocks_(net.transition_count()) {
    guards_ = jagged_array<guard>::grouped(net.place_count(), [&](auto emit) {
      for (const transition_id t : transitions(net)) {
        net.for_each_input(t, [&](place_id p, token_count weight) {
          emit(index(p), {t, false, weight});
        });
        net.for_each_inhibitor(t, [&](place_id p, token_count weight) {
          emit(index(p), {t, true, weight});
        });
      }
    });
    for (std::size_t p = 0; p < guards_.rows(); ++p) {
      for (const guard& each : guards_[p]) {
        heaviest_guard_[p] = std::max(heaviest_guard_[p], each.weight);
        blocks_[index(each.transition)] += each.blocks(tokens_[p]) ? 1U : 0U;
      }
    }
    counts_.emplace_back(blocks_.size() + 1);
    while (counts_.back().size() > 1)
      counts_.emplace_back((counts_.back().size() + fan_out - 1) / fan_out);
    for (const transition_id t : transitions(net))
      if (blocks_[index(t)] == 0)
        count(t, true);
  }

  [[nodiscard]] std::size_t size() const noexcept { return counts_.back()[0]; }

  /// Requires a rank below size().
  [[nodiscard]] transition_id operator[](std::size_t rank) const noexcept {
    std::size_t at = 0;
    for (auto level = counts_.rbegin() + 1; level != counts_.rend(); ++level)
      for (at *= fan_out; rank >= (*level)[at]; ++at)
        rank -= (*level)[at];
    return to_id<transition_id>(at);
  }

  /// Moves on to `tokens`, which firing `t` has led to.
  void follow(transition_id t, const marking& tokens, budget& meter) {
    const auto update = [&](place_id p, token_count /*weight*/) {
      meter.note(1 + set(index(p), tokens[index(p)]));
    };
    net_.for_each_input(t, update);
    net_.for_each_output(t, update);
  }

private:
  static constexpr std::size_t fan_out = 32;

  struct guard {
    transition_id transition;
    bool inhibits;
    token_count weight;

    [[nodiscard]] bool blocks(token_count tokens) const noexcept {
      return (tokens >= weight) == inhibits;
    }
  };

  /// Returns how many guards it visited.
  std::size_t set(std::size_t p, token_count after) {
    const token_count before = std::exchange(tokens_[p], after);
    if (before == after || std::min(before, after) >= heaviest_guard_[p])
      return 0;
    for (const guard& each : guards_[p]) {
      const bool lifted = each.blocks(before);
      if (lifted == each.blocks(after))
        continue;
      std::uint32_t& blocks = blocks_[index(each.transition)];
      if (lifted ? --blocks == 0 : blocks++ == 0)
        count(each.transition, lifted);
    }
    return guards_[p].size();
  }

  void count(transition_id t, bool enabled) noexcept {
    std::size_t at = index(t);
    for (std::vector<std::uint32_t>& level : counts_) {
      enabled ? ++level[at] : --level[at];
      at /= fan_out;
    }
  }

  const Net& net_;
  marking tokens_;
  jagged_array<guard> guards_; // By place.
  std::vector<token_count> heaviest_guard_;
  std::vector<std::uint32_t> blocks_; // How many guards block each transition.
  /// Level n counts the enabled ones in each run of fan_out^n transitions.
  std::vector<std::vector<std::uint32_t>> counts_;
};

} // namespace pnslice::detail

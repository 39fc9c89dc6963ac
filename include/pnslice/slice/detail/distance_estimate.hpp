// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/graph/detail/compact_net.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A lower bound on the steps until a goal transition has fired (h-max): the longest chain of
/// causes, in a net that never consumes or inhibits, and that fills a place at its highest rate.
class distance_estimate {
public:
  distance_estimate(const compact_net& net, const std::vector<std::uint8_t>& is_goal)
      : net_(net), is_goal_(is_goal), highest_raise_(net.place_count()),
        missing_(net.transition_count()) {
    for (std::uint32_t p = 0; p < net.place_count(); ++p)
      for (const compact_net::link& raiser : net.raisers[p])
        highest_raise_[p] = std::max(highest_raise_[p], raiser.weight);
  }

  /// The least work of one estimate.
  [[nodiscard]] std::uint64_t cost() const noexcept {
    return net_.guards.item_count() + net_.transition_count() + net_.place_count();
  }

  /// Nothing if no goal can ever fire.
  [[nodiscard]] std::optional<std::uint64_t> operator()(const marking& tokens, budget& meter) {
    meter.spend(cost());
    raised_.assign(net_.place_count(), 0);
    ready_at_.assign(net_.transition_count(), 0);
    heap_.clear();
    for (std::uint32_t t = 0; t < net_.transition_count(); ++t) {
      missing_[t] =
          static_cast<std::uint32_t>(std::ranges::count_if(net_.guards[t], [&](const auto& guard) {
            return !guard.inhibits && guard.blocks(tokens[guard.place]);
          }));
      if (missing_[t] == 0)
        schedule(t);
    }
    while (!heap_.empty()) {
      std::ranges::pop_heap(heap_, std::greater{});
      const auto [step, t] = heap_.back();
      heap_.pop_back();
      if (is_goal_[t] != 0)
        return step;
      meter.spend(heap_cost + net_.changes[t].size());
      for (const compact_net::change& change : net_.changes[t])
        if (change.raises && std::exchange(raised_[change.place], 1) == 0)
          supply(change.place, tokens[change.place], step);
    }
    return std::nullopt;
  }

private:
  /// Beyond any budget, and small enough to add without overflow.
  static constexpr std::uint64_t far = std::uint64_t{1} << 40U;
  static constexpr std::uint64_t heap_cost = 8;

  void schedule(std::uint32_t t) {
    heap_.emplace_back(ready_at_[t] + 1, t);
    std::ranges::push_heap(heap_, std::greater{});
  }

  /// `p`, which holds `tokens`, is first raised at `step`.
  void supply(std::uint32_t p, token_count tokens, std::uint64_t step) {
    for (const compact_net::link& consumer : net_.consumers[p]) {
      if (consumer.weight <= tokens)
        continue;
      const std::uint64_t further_steps =
          std::min((consumer.weight - tokens - 1) / highest_raise_[p], far);
      std::uint64_t& ready = ready_at_[consumer.transition];
      ready = std::max(ready, std::min(step + further_steps, far));
      if (--missing_[consumer.transition] == 0)
        schedule(consumer.transition);
    }
  }

  const compact_net& net_;
  const std::vector<std::uint8_t>& is_goal_;
  std::vector<token_count> highest_raise_;
  std::vector<std::uint32_t> missing_;
  std::vector<std::uint8_t> raised_;
  std::vector<std::uint64_t> ready_at_;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> heap_;
};

} // namespace pnslice::detail

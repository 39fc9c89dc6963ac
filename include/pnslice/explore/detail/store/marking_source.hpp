// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/store/state_source.hpp>
#include <pnslice/firing/detail/firing_rule.hpp>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The markings of a model without time.
class marking_source final : public state_source {
public:
  marking_source(const firing_rule& rule, budget& meter)
      : state_source(rule.steps.start(), meter), rule_(rule),
        is_harmless_(rule.net().place_count()) {
    for (const place_id p : places(rule.net())) {
      bool is_so = rule.steps.has_only_plain_arcs(p);
      rule.net().for_each_consumer(p, [&](transition_id t, token_count /*weight*/) {
        is_so = is_so && !rule.ranks.may_outrank(index(t));
      });
      is_harmless_[index(p)] = is_so;
    }
  }

  [[nodiscard]] bool is_harmless(std::uint32_t p) const override {
    return p < is_harmless_.size() && is_harmless_[p];
  }

  [[nodiscard]] std::uint32_t size() const override { return markings_.size(); }

  void go_to(std::uint32_t state) override {
    meter_.spend(look_up_cost);
    markings_.go_to(state);
    has_steps_ = false;
  }

  [[nodiscard]] std::span<const std::uint32_t> steps() override {
    if (!std::exchange(has_steps_, true)) {
      rule_.find_active(tokens(), steps_);
      meter_.spend(rule_.steps.work() +
                   (rule_.ranks.has_rules() ? steps_.size() * steps_.size() : 0));
      rule_.ranks.drop_outranked(steps_);
    }
    return steps_;
  }

  [[nodiscard]] std::span<const std::uint32_t> targets() override {
    next_ = tokens();
    const auto found = markings_.store().add(steps().size(), [&](std::size_t i, auto edit) {
      meter_.note(look_up_cost);
      rule_.steps.take(tokens(), next_, steps_[i]);
      rule_.steps.give(tokens(), next_, steps_[i]);
      for (const std::uint32_t p : rule_.steps.touched(steps_[i]))
        edit(p, std::exchange(next_[p], tokens()[p]));
    });
    count_steps(found.size());
    return found;
  }

private:
  static constexpr std::uint64_t look_up_cost = 32;

  [[nodiscard]] std::uint32_t marking_number(std::uint32_t state) const override { return state; }

  const firing_rule& rule_;
  std::vector<bool> is_harmless_;
  std::vector<std::uint32_t> steps_;
  bool has_steps_ = false;
  marking next_;
};

} // namespace pnslice::detail

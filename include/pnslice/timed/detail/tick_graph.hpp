// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/store/state_source.hpp>
#include <pnslice/timed/detail/spent_tokens.hpp>
#include <pnslice/timed/detail/zone.hpp>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A timed-arc net in whole units of time. With closed bounds, that loses no firing sequence
/// (Henzinger, Manna and Pnueli, 1992), and with small constants it has far fewer states than
/// zones.
///
/// Its markings go on after the places, with a count for each age that a place tells apart.
class tick_graph final : public state_source {
public:
  /// Among the steps, one unit of time.
  static constexpr std::uint32_t tick = ~std::uint32_t{0};

  [[nodiscard]] static bool fits(const firing_rule& rule) {
    constexpr std::size_t most_ages = 500;
    const auto is_closed = [](const window& each) { return !each.starts_open && !each.ends_open; };
    for (std::uint32_t p = 0; rule.has_ages() && p < rule.net().place_count(); ++p)
      if (ages_on(rule, p) > most_ages || !is_closed(rule.times.invariants[p]))
        return false;
    return rule.has_ages() && rule.times.doubt.empty() &&
           std::ranges::all_of(rule.times.inputs, [&](const auto& arcs) {
             return std::ranges::all_of(arcs, is_closed, &time_rule::aged_arc::ages);
           });
  }

  /// The last two are as in `zone_graph`.
  tick_graph(const firing_rule& rule, const std::optional<place_set>& counted,
             std::optional<wide_int> token_bound, budget& meter)
      : tick_graph(rule, columns_for(rule), meter) {
    forgets_ = places_with_spent_tokens(rule, counted);
    token_bound_ = token_bound;
  }

  [[nodiscard]] bool was_cut() const noexcept { return was_cut_; }
  [[nodiscard]] std::uint32_t size() const override { return markings_.size(); }

  void go_to(std::uint32_t state) override {
    meter_.spend(32);
    markings_.go_to(state);
    is_expanded_ = false;
  }

  [[nodiscard]] std::span<const std::uint32_t> steps() override {
    expand();
    return steps_;
  }

  [[nodiscard]] std::span<const std::uint32_t> targets() override {
    expand();
    return targets_;
  }

private:
  /// With its ages in units. Without an `end`, it also takes the tokens that are past all
  /// constants.
  struct input {
    std::uint32_t from;
    std::optional<std::uint32_t> to;
    token_count weight;
    std::size_t first;
    std::optional<std::size_t> end;
  };

  tick_graph(const firing_rule& rule, std::vector<std::uint32_t> columns, budget& meter)
      : state_source(with_ages(rule.steps.start(), columns), meter), rule_(rule),
        columns_(std::move(columns)), inputs_(rule.times.inputs.size()) {
    const auto units = [&](exact_time value) {
      return static_cast<std::size_t>(in_units(value, rule.times));
    };
    for (std::size_t t = 0; t < inputs_.size(); ++t)
      for (const time_rule::aged_arc& each : rule.times.inputs[t])
        if (ages(each.from) != 0)
          inputs_[t].push_back(
              {each.from, each.to, each.weight, units(each.ages.least),
               each.ages.most ? std::optional(units(*each.ages.most) + 1) : std::nullopt});
    for (std::uint32_t p = 0; p + 1 < columns_.size(); ++p)
      if (const std::optional<exact_time> most = rule.times.invariants[p].most;
          most && ages(p) != 0)
        deadlines_.push_back(columns_[p] + units(*most));
  }

  static std::size_t ages_on(const firing_rule& rule, std::uint32_t p) {
    const time_rule::horizon& own = rule.times.horizons[p];
    return rule.steps.has(place_id{p}) ? static_cast<std::size_t>(std::max(
                                             own.upper ? in_units(*own.upper, rule.times) + 1 : 0,
                                             in_units(own.lower.value_or(0), rule.times)))
                                       : 0;
  }

  static std::vector<std::uint32_t> columns_for(const firing_rule& rule) {
    std::vector<std::uint32_t> starts{static_cast<std::uint32_t>(rule.net().place_count())};
    for (std::uint32_t p = 0; p < starts[0]; ++p)
      starts.push_back(starts.back() + static_cast<std::uint32_t>(ages_on(rule, p)));
    return starts;
  }

  static marking with_ages(marking tokens, const std::vector<std::uint32_t>& columns) {
    tokens.resize(columns.back());
    for (std::uint32_t p = 0; p < columns[0]; ++p)
      if (columns[p] != columns[p + 1])
        tokens[columns[p]] = tokens[p];
    return tokens;
  }

  [[nodiscard]] std::uint32_t marking_number(std::uint32_t state) const override { return state; }
  [[nodiscard]] std::size_t ages(std::uint32_t p) const { return columns_[p + 1] - columns_[p]; }

  void expand() {
    if (std::exchange(is_expanded_, true))
      return;
    steps_.clear();
    targets_.clear();
    meter_.spend(rule_.steps.work());
    rule_.steps.find_enabled(tokens(), enabled_);
    left_ = tokens();
    for (const std::uint32_t t : enabled_)
      choose(t, 0);
    if (std::ranges::none_of(
            enabled_, [&](std::uint32_t t) { return rule_.times.windows[t].is_instant(); }) &&
        std::ranges::none_of(deadlines_, [&](std::size_t column) { return tokens()[column] != 0; }))
      wait();
    count_steps(steps_.size());
  }

  void choose(std::uint32_t t, std::size_t number) {
    if (number == inputs_[t].size())
      return fire(t);
    const input& arc = inputs_[t][number];
    take_from(t, number, arc.first, arc.weight);
  }

  /// `left_` has the tokens that no arc has taken yet.
  void take_from(std::uint32_t t, std::size_t number, std::size_t age, token_count needed) {
    meter_.spend(4);
    const input& arc = inputs_[t][number];
    const std::span own = std::span(left_).subspan(columns_[arc.from], ages(arc.from));
    if (needed == 0 ||
        (!arc.end &&
         left_[arc.from] - std::accumulate(own.begin(), own.end(), token_count{0}) >= needed)) {
      left_[arc.from] -= needed;
      choose(t, number + 1);
      left_[arc.from] += needed;
    }
    for (; needed != 0 && age < arc.end.value_or(own.size()); ++age)
      for (token_count count = std::min(own[age], needed); count != 0; --count) {
        const bool is_carried = arc.to && age < ages(*arc.to);
        own[age] -= count;
        left_[arc.from] -= count;
        carried_.emplace_back(is_carried ? columns_[*arc.to] + age : 0, is_carried ? count : 0);
        take_from(t, number, age + 1, needed - count);
        carried_.pop_back();
        left_[arc.from] += count;
        own[age] += count;
      }
  }

  void fire(std::uint32_t t) {
    next_ = left_;
    std::copy_n(tokens().begin(), columns_[0], next_.begin());
    rule_.steps.take(tokens(), next_, t);
    rule_.steps.give(tokens(), next_, t);
    for (const auto& [column, count] : carried_)
      next_[column] += count;
    for (auto [p, fresh] : rule_.steps.outputs(t)) {
      for (const time_rule::aged_arc& each : rule_.times.inputs[t])
        fresh -= each.to == p ? each.weight : 0;
      if (ages(p) != 0)
        next_[columns_[p]] += fresh;
    }
    if (token_bound_ &&
        std::accumulate(next_.begin(), next_.begin() + columns_[0], wide_int{0}) > *token_bound_)
      was_cut_ = true;
    else
      add(t);
  }

  void wait() {
    next_ = tokens();
    for (std::uint32_t p = 0; p < columns_[0]; ++p) {
      const std::span own = std::span(next_).subspan(columns_[p], ages(p));
      if (own.empty() || next_[p] == 0)
        continue;
      std::copy_backward(own.begin(), own.end() - 1, own.end());
      own[0] = 0;
      if (forgets_[p])
        next_[p] = std::accumulate(own.begin(), own.end(), token_count{0});
    }
    add(tick);
  }

  void add(std::uint32_t step) {
    meter_.spend(24 + next_.size() / 4);
    steps_.push_back(step);
    targets_.push_back(markings_.number_of(next_));
  }

  const firing_rule& rule_;
  /// By place, and one more: where the counts of its ages start.
  std::vector<std::uint32_t> columns_;
  /// By transition: the arcs from places that tell ages apart.
  std::vector<std::vector<input>> inputs_;
  /// No time passes while one of these counts is above 0.
  std::vector<std::size_t> deadlines_;
  std::vector<bool> forgets_;
  std::optional<wide_int> token_bound_;
  bool was_cut_ = false;
  bool is_expanded_ = false;
  std::vector<std::uint32_t> steps_;
  std::vector<std::uint32_t> targets_;
  // Scratch space.
  std::vector<std::uint32_t> enabled_;
  marking left_;
  marking next_;
  std::vector<std::pair<std::size_t, token_count>> carried_;
};

} // namespace pnslice::detail

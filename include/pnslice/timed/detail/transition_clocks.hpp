// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/timed/detail/clock_system.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace pnslice::detail {

/// Time Petri nets, races, and nets without time: a clock for each enabled transition that needs
/// one.
class transition_clocks final : public clock_system {
public:
  transition_clocks(const firing_rule& rule, budget& meter) : rule_(rule), meter_(meter) {
    for (std::uint32_t t = 0; t < rule.times.windows.size(); ++t) {
      const window& own = rule.times.windows[t];
      ranges_.push_back(clock_range::of(own, rule.times));
      if (!own.is_any() && !own.is_instant() && rule.steps.has(transition_id{t}))
        clocked_.push_back(t);
    }
  }

  [[nodiscard]] location start() override {
    location first{rule_.steps.start()};
    add_clocks(first);
    return first;
  }

  [[nodiscard]] pace pace_in(const location& here) override {
    pace found;
    meter_.spend(rule_.steps.work());
    rule_.find_active(here.tokens, others_);
    for (const std::uint32_t t : others_)
      if (rule_.times.windows[t].is_instant())
        found.stands_still = true;
      else if (ranges_[t].above != no_time_bound)
        found.deadlines.emplace_back(clock_of(here, t), clock_range{.above = ranges_[t].above});
    for (std::uint32_t i = 0; rule_.times.has_stopwatches && i < here.clocks.size(); ++i)
      if (!rule_.times.runs(here.tokens, here.clocks[i].owner))
        found.stopped.push_back(i + 1);
    return found;
  }

  void for_each_move(const location& here, const zone& values, const visitor& visit) override {
    meter_.spend(rule_.steps.work());
    rule_.find_active(here.tokens, active_);
    for (const std::uint32_t t : active_) {
      meter_.spend(active_.size());
      if (!finds_tests(here, t) ||
          (ranges_[t].below != at_most_zero && !values.meets(clock_of(here, t), ranges_[t])))
        continue;
      zone guarded = values;
      if (!passes(move_.tests, guarded))
        continue;
      fire(here, t);
      visit(move_, guarded);
    }
  }

private:
  /// 0 if it has none.
  [[nodiscard]] static std::uint32_t clock_of(const location& here, std::uint32_t t) {
    const auto found = std::ranges::lower_bound(here.clocks, t, {}, &clock_slot::owner);
    return found != here.clocks.end() && found->owner == t
               ? static_cast<std::uint32_t>(found - here.clocks.begin()) + 1
               : 0;
  }

  void add_clocks(location& here) const {
    meter_.spend(clocked_.size() + here.tokens.size());
    here.clocks.clear();
    for (const std::uint32_t t : clocked_)
      if (rule_.steps.is_enabled(here.tokens, t))
        here.clocks.push_back({t});
  }

  /// Its interval has begun, and that of no higher transition has.
  bool finds_tests(const location& here, std::uint32_t t) {
    move_.tests.clear();
    if (ranges_[t].below != at_most_zero)
      move_.tests.emplace_back(clock_of(here, t), clock_range{.below = ranges_[t].below});
    return !rule_.ranks.has_rules() || std::ranges::all_of(active_, [&](std::uint32_t higher) {
      if (!rule_.ranks.outranks(higher, t))
        return true;
      move_.tests.emplace_back(clock_of(here, higher),
                               clock_range{.above = opposite_of(ranges_[higher].below)});
      return ranges_[higher].below != at_most_zero;
    });
  }

  void fire(const location& here, std::uint32_t t) {
    between_ = here.tokens;
    rule_.steps.take(here.tokens, between_, t);
    move_.transition = t;
    move_.after.tokens = between_;
    rule_.steps.give(here.tokens, move_.after.tokens, t);
    add_clocks(move_.after);
    move_.origins.clear();
    for (const clock_slot& each : move_.after.clocks)
      move_.origins.push_back(each.owner != t && rule_.keeps_clock(between_, each.owner)
                                  ? clock_of(here, each.owner)
                                  : 0);
  }

  const firing_rule& rule_;
  budget& meter_;
  std::vector<clock_range> ranges_;
  std::vector<std::uint32_t> clocked_;
  std::vector<std::uint32_t> active_;
  std::vector<std::uint32_t> others_;
  marking between_;
  timed_move move_;
};

} // namespace pnslice::detail

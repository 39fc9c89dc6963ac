// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/timed/detail/clock_system.hpp>
#include <pnslice/timed/detail/spent_tokens.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace pnslice::detail {

/// Timed-arc nets. Tokens of equal age on a place share a clock, and a place's clocks are in the
/// order of their ages, which never changes; so tokens are not told apart. Those that are older
/// than every constant they can still meet have no clock.
class token_clocks final : public clock_system {
public:
  /// `counted` is for `places_with_spent_tokens`.
  token_clocks(const firing_rule& rule, const std::optional<place_set>& counted, budget& meter)
      : rule_(rule), times_(rule.times), meter_(meter), inputs_(times_.inputs.size()),
        places_(times_.horizons.size()) {
    const std::vector<bool> forgets = places_with_spent_tokens(rule, counted);
    for (std::uint32_t p = 0; p < places_.size(); ++p) {
      const std::optional<exact_time> last = times_.horizons[p].greater();
      places_[p] = {last.has_value(), -2 * in_units(last.value_or(0), times_),
                    clock_range::of(times_.invariants[p], times_).above, forgets[p]};
    }
    for (const transition_id t : transitions(rule.net())) {
      if (!rule.steps.has(t))
        continue;
      if (times_.windows[index(t)].is_instant())
        urgent_.push_back(index(t));
      for (const time_rule::aged_arc& each : times_.inputs[index(t)])
        if (places_[each.from].has_clocks)
          inputs_[index(t)].push_back({each, clock_range::of(each.ages, times_)});
    }
  }

  [[nodiscard]] location start() override {
    location first{rule_.steps.start()};
    for (std::uint32_t p = 0; p < places_.size(); ++p)
      if (places_[p].has_clocks && first.tokens[p] != 0)
        first.clocks.push_back({p, first.tokens[p]});
    return first;
  }

  [[nodiscard]] pace pace_in(const location& here) override {
    pace found{std::ranges::any_of(
        urgent_, [&](std::uint32_t t) { return rule_.steps.is_enabled(here.tokens, t); })};
    for (std::uint32_t i = 0; i < here.clocks.size(); ++i) {
      const std::uint32_t p = here.clocks[i].owner;
      if (places_[p].invariant != no_time_bound && (i == 0 || here.clocks[i - 1].owner != p))
        found.deadlines.emplace_back(i + 1, clock_range{.above = places_[p].invariant});
    }
    return found;
  }

  void for_each_move(const location& here, const zone& values, const visitor& visit) override {
    meter_.spend(rule_.steps.work());
    rule_.steps.find_enabled(here.tokens, enabled_);
    for (const std::uint32_t t : enabled_) {
      left_ = here.clocks;
      move_.transition = t;
      move_.tests.clear();
      carried_.clear();
      old_taken_.clear();
      choose({here, values, visit}, 0);
    }
  }

private:
  struct place_facts {
    bool has_clocks = false;
    /// A clock whose negative keeps this bound is past all constants.
    time_bound too_old = 0;
    time_bound invariant = no_time_bound;
    bool forgets = false;
  };

  struct input : time_rule::aged_arc {
    clock_range range;
  };

  struct request {
    const location& here;
    const zone& values;
    const visitor& visit;
  };

  struct traced_slot : clock_slot {
    std::uint32_t origin;
  };

  /// Chooses how many tokens without a clock the arc takes, and then the others.
  void choose(const request& asked, std::size_t number) {
    if (number == inputs_[move_.transition].size())
      return finish(asked);
    const input& arc = inputs_[move_.transition][number];
    const auto first_from = [&clocks = asked.here.clocks](std::uint32_t p) {
      return static_cast<std::uint32_t>(
          std::ranges::lower_bound(clocks, p, {}, &clock_slot::owner) - clocks.begin());
    };
    const std::uint32_t first = first_from(arc.from);
    const std::uint32_t end = first_from(arc.from + 1);
    token_count old = asked.here.tokens[arc.from];
    token_count fitting = 0;
    for (std::uint32_t i = first; i < end; ++i) {
      old -= asked.here.clocks[i].count;
      fitting += asked.values.meets(i + 1, arc.range) ? left_[i].count : 0;
    }
    for (const clock_slot& each : old_taken_)
      old -= each.owner == arc.from ? each.count : 0;
    const token_count most_old = arc.ages.most ? 0 : std::min(old, arc.weight);
    for (token_count count = arc.weight - std::min(arc.weight, fitting); count <= most_old;
         ++count) {
      old_taken_.push_back({arc.from, count});
      take_from(asked, number, first, arc.weight - count, fitting);
      old_taken_.pop_back();
      if (count == most_old)
        break;
    }
  }

  /// The slots from `slot` on have `fitting` tokens for the arc, and it needs no more than those.
  void take_from(const request& asked, std::size_t number, std::uint32_t slot, token_count needed,
                 token_count fitting) {
    meter_.spend(8);
    if (needed == 0)
      return choose(asked, number + 1);
    const input& arc = inputs_[move_.transition][number];
    for (; fitting >= needed; ++slot) {
      if (!asked.values.meets(slot + 1, arc.range))
        continue;
      fitting -= left_[slot].count;
      move_.tests.emplace_back(slot + 1, arc.range);
      for (token_count count = std::min(left_[slot].count, needed);
           count != 0 && count + fitting >= needed; --count) {
        const bool is_carried = arc.to && rule_.steps.has(place_id{*arc.to});
        left_[slot].count -= count;
        carried_.push_back({{arc.to.value_or(0), is_carried ? count : 0}, slot + 1});
        take_from(asked, number, slot + 1, needed - count, fitting);
        carried_.pop_back();
        left_[slot].count += count;
      }
      move_.tests.pop_back();
    }
  }

  void finish(const request& asked) {
    zone guarded = asked.values;
    meter_.spend(guarded.bounds().size() / 4 + asked.here.tokens.size());
    if (!passes(move_.tests, guarded))
      return;
    const std::uint32_t t = move_.transition;
    slots_ = carried_;
    for (std::uint32_t i = 0; i < left_.size(); ++i)
      slots_.push_back({left_[i], i + 1});
    for (auto [p, fresh] : rule_.steps.outputs(t)) {
      for (const time_rule::aged_arc& each : times_.inputs[t])
        fresh -= each.to == p ? each.weight : 0;
      slots_.push_back({{p, fresh}, 0});
    }
    move_.after.tokens = asked.here.tokens;
    rule_.steps.take(asked.here.tokens, move_.after.tokens, t);
    rule_.steps.give(asked.here.tokens, move_.after.tokens, t);
    arrange(guarded);
    asked.visit(move_, guarded);
  }

  /// Makes the clocks after the move out of `slots_`.
  void arrange(const zone& values) {
    std::erase_if(slots_, [&](const traced_slot& each) {
      const place_facts& place = places_[each.owner];
      const bool is_old = !place.has_clocks || values(0, each.origin) <= place.too_old;
      move_.after.tokens[each.owner] -= is_old && place.forgets ? each.count : 0;
      return is_old || each.count == 0;
    });
    const auto is_older = [&](const traced_slot& a, const traced_slot& b) {
      return values(a.origin, b.origin) > at_most_zero;
    };
    std::ranges::sort(slots_, [&](const traced_slot& a, const traced_slot& b) {
      return a.owner != b.owner ? a.owner < b.owner : is_older(a, b);
    });
    move_.after.clocks.clear();
    move_.origins.clear();
    for (std::size_t i = 0; i < slots_.size(); ++i)
      if (i != 0 && slots_[i - 1].owner == slots_[i].owner && !is_older(slots_[i - 1], slots_[i])) {
        move_.after.clocks.back().count += slots_[i].count;
      } else {
        move_.after.clocks.push_back(slots_[i]);
        move_.origins.push_back(slots_[i].origin);
      }
  }

  const firing_rule& rule_;
  const time_rule& times_;
  budget& meter_;
  /// By transition: the arcs from places that have clocks.
  std::vector<std::vector<input>> inputs_;
  std::vector<place_facts> places_;
  std::vector<std::uint32_t> urgent_;
  std::vector<std::uint32_t> enabled_;
  // The move that is being chosen.
  timed_move move_;
  std::vector<clock_slot> left_;
  std::vector<clock_slot> old_taken_;
  std::vector<traced_slot> carried_;
  std::vector<traced_slot> slots_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/firing/detail/firing_rule.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace pnslice::detail {

struct timed_state {
  marking tokens;
  /// How many clocks there are with each owner and value. All values beyond the owner's greatest
  /// constant are one. Owners without constants have none.
  std::map<std::pair<std::uint32_t, exact_time>, token_count> clocks{};

  friend bool operator==(const timed_state&, const timed_state&) = default;
  friend bool operator<(const timed_state& a, const timed_state& b) {
    return std::tie(a.tokens, a.clocks) < std::tie(b.tokens, b.clocks);
  }
};

/// A firing rule as its definition has it, on single states with exact times. It replays what the
/// searches over sets of states find, and shares nothing with them but the rule.
class rule_player {
public:
  rule_player(const firing_rule& rule, budget& meter)
      : rule_(rule), times_(rule.times), meter_(meter) {}

  [[nodiscard]] const firing_rule& rule() const noexcept { return rule_; }

  [[nodiscard]] timed_state start() const {
    timed_state first{rule_.steps.start()};
    if (rule_.has_ages())
      for (std::uint32_t p = 0; p < first.tokens.size(); ++p)
        add_clocks(first, p, 0, first.tokens[p]);
    else
      for (const std::uint32_t t : enabled_in(first.tokens))
        add_clocks(first, t, 0, 1);
    return first;
  }

  /// The transition that must fire, or the place whose tokens must leave, before so long is over.
  [[nodiscard]] std::optional<node_id> deadline_within(const timed_state& now,
                                                       exact_time delay) const {
    if (delay == 0)
      return std::nullopt;
    for (const std::uint32_t t : active_in(now.tokens))
      if (times_.windows[t].is_over_at(clock_of(now, t) + delay))
        return transition_id{t};
    for (const auto& each : now.clocks)
      if (const auto [p, age] = each.first;
          rule_.has_ages() && times_.invariants[p].is_over_at(age + delay))
        return place_id{p};
    return std::nullopt;
  }

  [[nodiscard]] timed_state waited(const timed_state& now, exact_time delay) const {
    timed_state later{now.tokens};
    for (const auto& [clock, count] : now.clocks) {
      const bool runs = rule_.has_ages() || times_.runs(now.tokens, clock.first);
      add_clocks(later, clock.first, runs ? clock.second + delay : clock.second, count);
    }
    return later;
  }

  /// The transitions that can fire at once, in ascending order.
  [[nodiscard]] std::vector<std::uint32_t> firable(const timed_state& now) const {
    std::vector<std::uint32_t> ready = active_in(now.tokens);
    std::erase_if(ready, [&](std::uint32_t t) { return !is_on_time(now, t); });
    rule_.ranks.drop_outranked(ready);
    return ready;
  }

  /// For a firable transition: a state for each choice of its tokens.
  [[nodiscard]] std::vector<timed_state> fired(const timed_state& now, std::uint32_t t) const {
    if (rule_.has_ages())
      return moved_tokens(now, t, false);
    marking between = now.tokens;
    rule_.steps.take(now.tokens, between, t);
    timed_state next{between};
    rule_.steps.give(now.tokens, next.tokens, t);
    for (const std::uint32_t other :
         times_.is_timed() ? enabled_in(next.tokens) : std::vector<std::uint32_t>())
      add_clocks(next, other,
                 other != t && rule_.keeps_clock(between, other) ? clock_of(now, other) : 0, 1);
    return {std::move(next)};
  }

  /// Requires a transition that is not firable.
  [[nodiscard]] std::string why_not(const timed_state& now, std::uint32_t t) const {
    if (!rule_.steps.is_enabled(now.tokens, t))
      return rule_.steps.why_disabled(now.tokens, t);
    if (!times_.runs(now.tokens, t))
      return "a stopwatch arc suspends it";
    if (rule_.has_ages())
      return "too few of its tokens have the ages that its arcs ask for";
    for (const std::uint32_t other : active_in(now.tokens))
      if (rule_.ranks.level(other) > rule_.ranks.level(t) ||
          (rule_.ranks.outranks(other, t) && is_on_time(now, other)))
        return rule_.steps.name(other) + " has priority over it";
    return fmt::format("its clock is at {}, and its interval is {}", clock_of(now, t).text(),
                       times_.windows[t].text());
  }

  /// The delays that are allowed, one for each stretch of time in which nothing changes.
  [[nodiscard]] std::vector<exact_time> telling_delays(const timed_state& now) const {
    std::vector<exact_time> marks{0};
    for (const auto& each : now.clocks)
      for (const exact_time constant : times_.constants[each.first.first])
        marks.push_back(std::max(constant - each.first.second, exact_time()));
    std::ranges::sort(marks);
    marks.erase(std::unique(marks.begin(), marks.end()), marks.end());
    std::vector<exact_time> delays;
    for (std::size_t i = 0; i < marks.size() && !deadline_within(now, marks[i]); ++i) {
      delays.push_back(marks[i]);
      const exact_time after = i + 1 == marks.size() ? marks[i] + times_.unit
                                                     : round_time_between(marks[i], marks[i + 1]);
      if (times_.is_timed() && !deadline_within(now, after))
        delays.push_back(after);
    }
    return delays;
  }

  /// Those that can be the next to fire, now or after a delay.
  [[nodiscard]] transition_set next_steps(const timed_state& now) const {
    firing_sequence found;
    for (const exact_time delay : telling_delays(now))
      for (const std::uint32_t t : firable(waited(now, delay)))
        found.push_back(transition_id{t});
    return transition_set(std::move(found));
  }

  [[nodiscard]] bool can_wait_for_ever(const timed_state& now) const {
    return !deadline_within(now, telling_delays(now).back() + times_.unit);
  }

  [[nodiscard]] bool holds(const timed_state& now, const formula& condition) const {
    std::optional<transition_set> next;
    meter_.spend(condition.size());
    return holds_by(rule_.net(), now.tokens, condition, [&](const formula& atom) {
      if (!next)
        next = next_steps(now);
      return atom.kind() == formula::op::deadlock ? next->empty()
                                                  : next->contains(atom.transition());
    });
  }

private:
  [[nodiscard]] std::vector<std::uint32_t> enabled_in(const marking& tokens) const {
    std::vector<std::uint32_t> found;
    meter_.spend(rule_.steps.work());
    rule_.steps.find_enabled(tokens, found);
    return found;
  }

  [[nodiscard]] std::vector<std::uint32_t> active_in(const marking& tokens) const {
    std::vector<std::uint32_t> found;
    meter_.spend(work_per_look + rule_.steps.work() + tokens.size());
    rule_.find_active(tokens, found);
    return found;
  }

  [[nodiscard]] exact_time clock_of(const timed_state& now, std::uint32_t t) const {
    const auto found = now.clocks.lower_bound({t, 0});
    return !rule_.has_ages() && found != now.clocks.end() && found->first.first == t
               ? found->first.second
               : 0;
  }

  void add_clocks(timed_state& state, std::uint32_t owner, exact_time value,
                  token_count count) const {
    meter_.note(work_per_look);
    if (const std::optional<exact_time> last = times_.horizons[owner].greater(); last && count != 0)
      state.clocks[{owner, value > *last ? *last + times_.unit : value}] += count;
  }

  [[nodiscard]] bool is_on_time(const timed_state& now, std::uint32_t t) const {
    return rule_.has_ages() ? !moved_tokens(now, t, true).empty()
                            : times_.windows[t].contains(clock_of(now, t));
  }

  [[nodiscard]] exact_time round_time_between(exact_time early, exact_time late) const {
    for (wide_int step = times_.unit.ticks(), part = 2; step != 0; step /= part, part = 7 - part)
      if (const auto next = exact_time::from_ticks((early.ticks() / step + 1) * step); next < late)
        return next;
    throw limit_error("the times of this run need more than 18 decimals");
  }

  /// One firing of a timed-arc net, while its tokens are chosen.
  struct choice {
    std::span<const time_rule::aged_arc> arcs;
    bool wants_one;
    /// The clocks that are not taken yet, and those that are made.
    timed_state left;
    timed_state made{};
    std::vector<timed_state> outcomes{};
  };

  [[nodiscard]] std::vector<timed_state> moved_tokens(const timed_state& now, std::uint32_t t,
                                                      bool wants_one) const {
    choice state{times_.inputs[t],
                 wants_one,
                 {wants_one ? marking() : rule_.steps.after(now.tokens, t), now.clocks}};
    for (auto [p, fresh] : rule_.steps.outputs(t)) {
      for (const time_rule::aged_arc& each : state.arcs)
        fresh -= each.to == p ? each.weight : 0;
      add_clocks(state.made, p, 0, fresh);
    }
    choose(state, 0, 0, 0);
    return std::move(state.outcomes);
  }

  /// The arc has `taken` tokens so far, all younger than `from_age`.
  void choose(choice& state, std::size_t number, token_count taken, exact_time from_age) const {
    meter_.spend(work_per_look * (1 + state.left.clocks.size()));
    if (number == state.arcs.size()) {
      meter_.require_memory(state.outcomes.size() *
                            (state.left.tokens.size() + 8 * state.left.clocks.size() + 16) * 8);
      timed_state& next =
          state.outcomes.emplace_back(timed_state{state.left.tokens, state.made.clocks});
      for (const auto& [clock, count] : state.left.clocks)
        add_clocks(next, clock.first, clock.second, count);
      return;
    }
    const time_rule::aged_arc& arc = state.arcs[number];
    if (taken == arc.weight || !times_.horizons[arc.from].greater())
      return choose(state, number + 1, 0, 0);
    const auto end = state.left.clocks.lower_bound({arc.from + 1, 0});
    wide_int later = 0;
    for (auto at = state.left.clocks.lower_bound({arc.from, from_age}); at != end; ++at)
      later += arc.ages.contains(at->first.second) ? at->second : 0;
    for (auto at = state.left.clocks.lower_bound({arc.from, from_age}); at != end; ++at) {
      const exact_time age = at->first.second;
      if (!arc.ages.contains(age))
        continue;
      later -= at->second;
      for (token_count count = std::min(at->second, arc.weight - taken);
           count != 0 && later + count + taken >= arc.weight &&
           (!state.wants_one || state.outcomes.empty());
           --count) {
        const timed_state before = state.made;
        at->second -= count;
        if (arc.to && rule_.steps.has(place_id{*arc.to}))
          add_clocks(state.made, *arc.to, age, count);
        choose(state, number, taken + count, age + exact_time::from_ticks(1));
        at->second += count;
        state.made = before;
      }
    }
  }

  static constexpr std::uint64_t work_per_look = 16;

  const firing_rule& rule_;
  const time_rule& times_;
  budget& meter_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/timed/detail/token_clocks.hpp>
#include <pnslice/timed/detail/transition_clocks.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A location, and the values that its clocks can have once time has passed there.
struct zone_state {
  location at;
  zone values;
};

/// What a search over zones must keep.
struct zone_detail {
  /// With a clock for the time since the start, which is the last of each zone.
  enum class watch { none, earliest, latest };

  watch total = watch::none;
  bool deadlocks = false;
  /// The places whose tokens are counted, if not all are.
  std::optional<place_set> counted{};
};

/// Takes steps on zones. They stay exact, unless the rule has stopwatches.
class zone_stepper {
public:
  zone_stepper(const firing_rule& rule, const zone_detail& detail, budget& meter)
      : rule_(rule), total_(detail.total), meter_(meter) {
    if (rule.has_ages())
      system_ = std::make_unique<token_clocks>(rule, detail.counted, meter);
    else
      system_ = std::make_unique<transition_clocks>(rule, meter);
    const auto number = [&](std::optional<exact_time> value) {
      return value ? in_units(*value, rule.times) : clock_horizons::none;
    };
    // A priority compares the higher transition's clock with its interval's start, from above.
    for (const time_rule::horizon& each : rule.times.horizons)
      horizons_.emplace_back(
          number(detail.deadlocks && rule.has_ages() ? each.greater() : each.lower),
          number((detail.deadlocks && rule.has_ages()) || rule.ranks.has_rules() ? each.greater()
                                                                                 : each.upper));
  }

  [[nodiscard]] const firing_rule& rule() const noexcept { return rule_; }
  [[nodiscard]] clock_system& system() const noexcept { return *system_; }

  [[nodiscard]] zone_state start() const {
    location first = system_->start();
    zone values(first.clocks.size() + (total_ == zone_detail::watch::none ? 0 : 1));
    elapse(first, values);
    return {std::move(first), std::move(values)};
  }

  /// The zone after a move, given the values at which it is made.
  [[nodiscard]] zone after(const timed_move& move, const zone& guarded) {
    origins_ = move.origins;
    if (total_ != zone_detail::watch::none)
      origins_.push_back(static_cast<std::uint32_t>(guarded.clock_count()));
    zone values = guarded.with_clocks(origins_);
    elapse(move.after, values);
    return values;
  }

  /// Valid until the next call.
  [[nodiscard]] const clock_horizons& horizons_in(const location& here) {
    current_.clear();
    for (const clock_slot& each : here.clocks)
      current_.add(horizons_[each.owner].first, horizons_[each.owner].second);
    if (total_ == zone_detail::watch::earliest)
      current_.add(clock_horizons::none, clock_horizons::endless);
    if (total_ == zone_detail::watch::latest)
      current_.add(clock_horizons::endless, clock_horizons::none);
    return current_;
  }

  /// Zones that together have the values at which the condition holds. It must be one that
  /// `is_decided_by_one_step`.
  [[nodiscard]] std::vector<zone> parts_where(const zone_state& state,
                                              const formula& condition) const {
    const auto holds_if_next = [&](std::optional<std::uint32_t> t) {
      meter_.spend(condition.size());
      return holds_by(rule_.net(), state.at.tokens, condition, [&](const formula& atom) {
        return atom.kind() == formula::op::deadlock ? !t : t == index(atom.transition());
      });
    };
    const bool holds_if_dead = holds_if_next(std::nullopt);
    if (!speaks_of_steps(condition))
      return holds_if_dead ? std::vector{state.values} : std::vector<zone>();
    std::vector<zone> found;
    std::vector<zone> dead(holds_if_dead ? 1 : 0, state.values);
    const bool stands_still = system_->pace_in(state.at).stands_still;
    system_->for_each_move(
        state.at, state.values, [&](const timed_move& move, const zone& guarded) {
          const bool is_wanted = holds_if_next(move.transition);
          if (!rule_.has_ages()) // There, some transition can always go next if one is active.
            dead.clear();
          if (!is_wanted && dead.empty())
            return;
          meter_.spend(guarded.bounds().size() * (guarded.clock_count() + dead.size()));
          zone alive = stands_still ? guarded : guarded.past_within(state.values);
          for (zone& each : std::exchange(dead, {}))
            std::move(each).add_difference(alive, dead);
          meter_.require_memory(dead.size() * guarded.bounds().size_bytes());
          if (is_wanted)
            found.push_back(std::move(alive));
        });
    found.insert(found.end(), dead.begin(), dead.end());
    return found;
  }

  /// Whether time can pass for ever, and then, if `stays_alive`, leaves something able to fire.
  [[nodiscard]] bool can_idle(const zone_state& state, bool stays_alive) const {
    if (const pace speed = system_->pace_in(state.at);
        speed.stands_still || !speed.deadlines.empty())
      return false;
    bool found = !stays_alive;
    system_->for_each_move(state.at, state.values,
                           [&](const timed_move& move, const zone& /*guarded*/) {
                             found = found || std::ranges::all_of(move.tests, [](const auto& each) {
                                       return each.second.above == no_time_bound;
                                     });
                           });
    return found;
  }

private:
  void elapse(const location& here, zone& values) const {
    const pace speed = system_->pace_in(here);
    meter_.spend(16 + values.bounds().size() * (1 + speed.deadlines.size()) / 4);
    if (speed.stands_still)
      return;
    values.elapse(speed.stopped);
    for (const auto& [clock, range] : speed.deadlines)
      static_cast<void>(values.limit(clock, range));
  }

  const firing_rule& rule_;
  zone_detail::watch total_;
  budget& meter_;
  std::unique_ptr<clock_system> system_;
  /// By owner.
  std::vector<std::pair<std::int64_t, std::int64_t>> horizons_;
  clock_horizons current_;
  std::vector<std::uint32_t> origins_;
};

/// Whether the condition, where it holds, does so because one transition can go next, or none can.
/// That is so if no FIREABLE is negated, and no two must hold together.
[[nodiscard]] inline bool is_decided_by_one_step(const formula& f, bool is_negated = false) {
  using enum formula::op;
  if (f.kind() == fireable)
    return !is_negated;
  const auto has_fireable = [](const formula& each) { return mentions(each, fireable); };
  return (f.kind() != (is_negated ? disjunction : conjunction) ||
          std::ranges::count_if(f.operands(), has_fireable) < 2) &&
         std::ranges::all_of(f.operands(), [&](const formula& each) {
           return is_decided_by_one_step(each, is_negated != (f.kind() == negation));
         });
}

} // namespace pnslice::detail

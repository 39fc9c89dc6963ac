// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/goal/predicate.hpp>
#include <pnslice/explore/detail/prefix/occurrence_net.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail::unfolded {

/// Looks for a configuration of a complete prefix whose marking is a goal, by McMillan's branch and
/// bound. While the marking is none, one of a few events has to be added; each is tried with its
/// causes, and is then ruled out.
class spoiler_search {
public:
  spoiler_search(const occurrence_net& prefix, const compact_net& net, const predicate& goal,
                 budget& meter)
      : prefix_(prefix), net_(net), goal_(goal), meter_(meter), here_(net, meter),
        states_(prefix.events.size()), open_events_(net.transition_count()),
        events_of_(jagged_array<std::uint32_t>::grouped(net.transition_count(), [&](auto emit) {
          for (std::uint32_t e = 0; e < prefix.events.size(); ++e)
            emit(prefix.rule_of(e).transition, e);
        })) {
    for (std::uint32_t e = 0; e < prefix.events.size(); ++e) {
      states_[e] = prefix.events[e].is_cutoff ? state::out : state::open;
      open_events_[prefix.rule_of(e).transition] += prefix.events[e].is_cutoff ? 0U : 1U;
    }
    branch();
  }

  /// Whether it has ended.
  [[nodiscard]] bool run(std::uint64_t work) {
    for (const std::uint64_t start = meter_.work(); !has_ended() && meter_.work() - start < work;) {
      choice& last = choices_.back();
      undo(last.mark);
      if (last.tried != none)
        rule_out(last.tried);
      last.mark = trail_.size();
      if (last.events.empty()) {
        choices_.pop_back();
        continue;
      }
      last.tried = last.events.back();
      last.events.pop_back();
      if (add_with_causes(last.tried))
        branch();
    }
    return has_ended();
  }

  [[nodiscard]] const std::optional<firing_sequence>& witness() const noexcept { return witness_; }

private:
  enum class state : std::uint8_t { open, in, out };

  struct choice {
    numbers events;
    std::size_t mark;
    std::uint32_t tried = none;
  };

  /// Takes a predicate's seeds, and prices them by the events that are still open.
  struct seeds {
    const spoiler_search& owner;
    std::vector<std::uint32_t> transitions{};

    void add(std::uint32_t t) { transitions.push_back(t); }
    void add_movers(std::uint32_t p, bool raising) {
      for (const compact_net::link& each : (raising ? owner.net_.raisers : owner.net_.lowerers)[p])
        add(each.transition);
    }
    [[nodiscard]] std::size_t cost_of_movers(std::uint32_t p, bool raising) const {
      std::size_t count = 0;
      for (const compact_net::link& each :
           (raising ? owner.net_.raisers : owner.net_.lowerers)[p]) {
        owner.meter_.note(1);
        count += owner.open_events_[each.transition];
      }
      return count;
    }
  };

  [[nodiscard]] bool has_ended() const noexcept { return witness_ || choices_.empty(); }

  void branch() {
    const auto order = prefix_.ordered(
        members_, [&](std::uint32_t e) { return states_[e] == state::in; }, meter_);
    if (order.is_cycle)
      return;
    here_.reset();
    for (const std::uint32_t e : order.events)
      here_.fire(prefix_.rule_of(e).transition);
    meter_.spend(goal_.size());
    if (goal_.holds(here_)) {
      witness_ = prefix_.run_of(order.events);
      return;
    }
    seeds needed{*this};
    goal_.seed(here_, needed);
    numbers events(meter_.memory());
    for (const std::uint32_t t : needed.transitions) {
      meter_.spend(events_of_[t].size());
      std::ranges::copy_if(events_of_[t], std::back_inserter(events),
                           [&](std::uint32_t e) { return states_[e] == state::open; });
    }
    std::ranges::sort(events, std::greater{});
    choices_.push_back({std::move(events), trail_.size()});
  }

  void decide(std::uint32_t e, state now) {
    meter_.spend(8);
    states_[e] = now;
    --open_events_[prefix_.rule_of(e).transition];
    trail_.push_back(e);
    if (now == state::in)
      members_.push_back(e);
  }

  void undo(std::size_t mark) {
    for (; trail_.size() > mark; trail_.pop_back()) {
      if (std::exchange(states_[trail_.back()], state::open) == state::in)
        members_.pop_back();
      ++open_events_[prefix_.rule_of(trail_.back()).transition];
    }
  }

  /// With all that it causes.
  void rule_out(std::uint32_t first) {
    for (std::vector stack{first}; !stack.empty();) {
      const std::uint32_t e = stack.back();
      stack.pop_back();
      if (states_[e] != state::open)
        continue;
      decide(e, state::out);
      for (const std::uint32_t c : prefix_.given_by(e))
        for (const numbers* users : {&prefix_.conditions[c].takers, &prefix_.conditions[c].readers})
          stack.insert(stack.end(), users->begin(), users->end());
    }
  }

  bool add_with_causes(std::uint32_t first) {
    for (std::vector stack{first}; !stack.empty();) {
      const std::uint32_t e = stack.back();
      stack.pop_back();
      if (states_[e] == state::out)
        return false;
      if (states_[e] == state::in)
        continue;
      decide(e, state::in);
      for (const std::uint32_t c : prefix_.taken_by(e))
        for (const std::uint32_t rival : prefix_.conditions[c].takers)
          rule_out(rival);
      for (const std::uint32_t c : prefix_.events[e].guards)
        if (prefix_.conditions[c].producer != none)
          stack.push_back(prefix_.conditions[c].producer);
    }
    return true;
  }

  const occurrence_net& prefix_;
  const compact_net& net_;
  const predicate& goal_;
  budget& meter_;
  cursor here_;
  std::vector<state> states_;
  // By transition.
  std::vector<std::uint32_t> open_events_;
  jagged_array<std::uint32_t> events_of_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> trail_;
  std::vector<choice> choices_;
  std::optional<firing_sequence> witness_;
};

} // namespace pnslice::detail::unfolded

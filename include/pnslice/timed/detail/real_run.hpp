// SPDX-License-Identifier: BSL-1.0
#pragma once

// From the steps that a search has found to a run that the model can play.
#include <pnslice/firing/detail/rule_game.hpp>
#include <pnslice/timed/detail/schedule.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

class run_finisher {
public:
  /// `searched` is `whole`, or the rule of a slice that keeps its markings.
  run_finisher(const firing_rule& whole, const firing_rule& searched, budget& meter)
      : whole_(whole), searched_(searched), meter_(meter) {}

  /// With delays, and with the steps outside the slice that must come between. It is replayed, and
  /// is nothing unless it ends where the condition holds.
  [[nodiscard]] std::optional<run> ending_in(const firing_sequence& fired,
                                             const formula& condition) {
    std::optional<run> steps = timed(fired, condition);
    if (steps && &searched_ != &whole_)
      steps = with_outside_steps(*steps);
    return steps && plays(*steps, condition) ? steps : std::nullopt;
  }

  /// For a run of the whole model with a cycle. If no delays are found with which that repeats, it
  /// is only the start of one. An empty cycle comes where the condition holds.
  [[nodiscard]] std::optional<run> endless(const run& lasso, const formula& condition) {
    if (lasso.cycle_start == lasso.transitions.size()) {
      std::optional<run> steps = ending_in(lasso.transitions, condition);
      if (steps)
        steps->cycle_start = lasso.cycle_start;
      return steps && plays(*steps, condition) ? steps : std::nullopt;
    }
    if (!whole_.times.is_timed())
      return plays(lasso, formula(true)) ? std::optional(lasso) : std::nullopt;
    std::optional<run> start = with_repeating_delays(lasso, 4);
    for (const std::size_t rounds : {32U, 256U})
      if (start && !start->cycle_start)
        if (std::optional<run> steps = with_repeating_delays(lasso, rounds);
            steps && steps->cycle_start)
          return steps;
    return start;
  }

private:
  [[nodiscard]] std::optional<run> timed(const firing_sequence& fired, const formula& condition) {
    if (!whole_.times.is_timed())
      return run{fired};
    scheduler planner(searched_, meter_);
    if (!std::ranges::all_of(fired, [&](transition_id t) { return planner.fire(t); }))
      return std::nullopt;
    return planner.earliest_run_to(condition);
  }

  [[nodiscard]] bool plays(const run& steps, const formula& condition,
                           const rule_game::observer& before_step = {}) {
    rule_game game(whole_, meter_);
    try {
      game.play(steps, before_step);
    } catch (const input_error&) {
      return false;
    }
    return game.holds(condition);
  }

  [[nodiscard]] static run first_steps(run steps, std::size_t count,
                                       std::optional<std::size_t> cycle_start) {
    steps.transitions.resize(count);
    steps.delays.resize(count);
    steps.cycle_start = cycle_start;
    return steps;
  }

  /// Times some rounds as early as can be, and looks for two that start in the same state.
  [[nodiscard]] std::optional<run> with_repeating_delays(const run& lasso, std::size_t rounds) {
    const std::size_t stem = lasso.cycle_start.value();
    const auto cycle = std::span(lasso.transitions).subspan(stem);
    meter_.require_memory(rounds * cycle.size() * 256);
    firing_sequence unrolled = lasso.transitions;
    for (std::size_t round = 1; round < rounds; ++round)
      unrolled.insert(unrolled.end(), cycle.begin(), cycle.end());
    const std::optional<run> steps = timed(unrolled, formula(true));
    std::map<timed_state, std::size_t> met;
    std::optional<run> found;
    std::size_t position = 0;
    const auto look = [&](const rule_game& game) {
      for (const timed_state& each : game.states())
        if (!found && position >= stem && (position - stem) % cycle.size() == 0)
          if (const auto [earlier, is_new] = met.emplace(each, position); !is_new)
            if (run closed = first_steps(*steps, position, earlier->second);
                plays(closed, formula(true)))
              found = std::move(closed);
      ++position;
    };
    if (!steps || !plays(*steps, formula(true), look))
      return std::nullopt;
    return found ? found : first_steps(*steps, lasso.transitions.size(), std::nullopt);
  }

  [[nodiscard]] std::optional<run> with_outside_steps(const run& inner) {
    rule_game game(whole_, meter_);
    run steps;
    for (std::size_t i = 0; i < inner.transitions.size(); ++i) {
      exact_time left = inner.delays.empty() ? 0 : inner.delays[i];
      while (!takes_step(game, left, inner.transitions[i], steps)) {
        const std::optional<std::pair<exact_time, transition_id>> other = pressing_step(game, left);
        if (!other || !takes_step(game, other->first, other->second, steps))
          return std::nullopt;
        left = left - other->first;
      }
    }
    return steps;
  }

  bool takes_step(rule_game& game, exact_time delay, transition_id t, run& steps) const {
    std::set<timed_state> before = game.states();
    if (!game.wait(delay).empty() || !game.fire(t).empty()) {
      game.go_on_from(std::move(before));
      return false;
    }
    meter_.require_memory(64 * steps.transitions.size());
    steps.transitions.push_back(t);
    if (whole_.times.is_timed())
      steps.delays.push_back(delay);
    return true;
  }

  /// One outside the slice that has a deadline or a higher level, as late as it can be.
  [[nodiscard]] std::optional<std::pair<exact_time, transition_id>>
  pressing_step(const rule_game& game, exact_time most) {
    const timed_state& now = *game.states().begin();
    const exact_time delay =
        game.player().deadline_within(now, most) ? game.player().telling_delays(now).back() : most;
    std::vector<std::uint32_t> ready = game.player().firable(game.player().waited(now, delay));
    std::erase_if(ready, [&](std::uint32_t t) {
      return searched_.steps.has(transition_id{t}) ||
             (whole_.times.is_timed() && !whole_.times.windows[t].most);
    });
    if (ready.empty() || delay > most)
      return std::nullopt;
    return std::pair(delay, transition_id{ready[random_.below(ready.size())]});
  }

  const firing_rule& whole_;
  const firing_rule& searched_;
  budget& meter_;
  random_source random_{0};
};

} // namespace pnslice::detail

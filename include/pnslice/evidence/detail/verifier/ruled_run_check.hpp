// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/verifier/condition.hpp>
#include <pnslice/firing/detail/rule_game.hpp>
#include <pnslice/logic/detail/run_logic.hpp>

#include <vector>

namespace pnslice::detail {

/// As `run_check`, for a model with priorities, time or the like. A run that it cannot play throws
/// input_error.
class ruled_run_check : public plain_truths {
public:
  ruled_run_check(const firing_rule& rule, const run& steps) : rule_(rule), steps_(steps) {
    if (steps.cycle_start > steps.transitions.size())
      throw flawed_evidence("the cycle starts after the run's end");
  }

  [[nodiscard]] bool ends_in(const formula& goal) const { return play({}, goal); }

  /// For `run_logic`.
  [[nodiscard]] std::vector<bool> row(const formula& f) const {
    if (rule_.times.is_timed() && speaks_of_steps(f))
      throw flawed_evidence("with time, a run shows FIREABLE and DEADLOCK only at its end");
    std::vector<bool> found;
    const bool at_end = play([&](const rule_game& game) { found.push_back(game.holds(f)); }, f);
    found.push_back(at_end);
    return found;
  }

private:
  [[nodiscard]] bool play(const rule_game::observer& before_step, const formula& at_end) const {
    constexpr std::size_t most_bytes = std::size_t{1} << 30U;
    constexpr std::uint64_t work_per_step = 10'000'000;
    budget meter({.memory = most_bytes}, work_per_step * (steps_.transitions.size() + 100));
    const answer<bool> found = within_limits([&] {
      rule_game game(rule_, meter);
      game.play(steps_, before_step);
      return game.holds(at_end);
    });
    if (!found.known())
      throw limit_error("the run's steps have too many choices of tokens to be replayed");
    return found.value();
  }

  const firing_rule& rule_;
  const run& steps_;
};

} // namespace pnslice::detail

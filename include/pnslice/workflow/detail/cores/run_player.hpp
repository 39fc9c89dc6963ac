// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/coloured_game.hpp>
#include <pnslice/core/run.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/logic/detail/run_logic.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// Plays a run of a plain or a coloured net, a step at a time.
class run_player {
public:
  /// `colours` may be null.
  run_player(const petri_net& net, const coloured_net* colours)
      : net_(net), tokens_(initial_marking(net)) {
    if (colours != nullptr)
      game_.emplace(*colours);
  }

  /// False if it is not enabled.
  bool fire_step(const run& steps, std::size_t step) {
    const transition_id t = steps.transitions[step];
    if (game_)
      game_->play({{t}, {steps.binding_at(step)}});
    else if (!is_enabled(net_, tokens_, t))
      return false;
    else
      fire(net_, tokens_, t);
    return true;
  }
  bool fire_all(const run& steps) {
    for (std::size_t step = 0; step < steps.transitions.size(); ++step)
      if (!fire_step(steps, step))
        return false;
    return true;
  }

  [[nodiscard]] bool holds(const formula& condition) {
    return game_ ? game_->holds(condition) : holds_in(net_, tokens_, condition);
  }

private:
  const petri_net& net_;
  marking tokens_;
  std::optional<coloured_game> game_;
};

/// Whether one run, whatever else the net can do, gives a formula this value. Then it does so in
/// every subnet that has the run.
[[nodiscard]] inline bool run_shows(const petri_net& net, const coloured_net* colours,
                                    const run& steps, const formula& f, bool value) {
  constexpr std::size_t most_work = 50'000'000;
  struct played_truths : plain_truths {
    const petri_net& net;
    const coloured_net* colours;
    const run& steps;

    [[nodiscard]] std::vector<bool> row(const formula& condition) const {
      run_player player(net, colours);
      std::vector<bool> found{player.holds(condition)};
      for (std::size_t i = 0; i < steps.transitions.size() && player.fire_step(steps, i); ++i)
        found.push_back(player.holds(condition));
      return found;
    }
  } table{{}, net, colours, steps};
  run_player player(net, colours);
  return f.size() * steps.transitions.size() <= most_work && player.fire_all(steps) &&
         (steps.cycle_start != steps.transitions.size() || player.holds(formula::deadlock())) &&
         run_logic(table, steps).shows(f, value);
}

} // namespace pnslice::detail

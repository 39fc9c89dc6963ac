// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/coloured_game.hpp>
#include <pnslice/core/run.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/logic/detail/simplify.hpp>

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

/// Whether one run, whatever else the net can do, makes a formula true. Then it does so in every
/// subnet that has the run.
class run_evidence {
public:
  run_evidence(const petri_net& net, const coloured_net* colours, const run& steps)
      : net_(net), colours_(colours), steps_(steps), count_(steps.transitions.size()),
        is_dead_end_(steps.cycle_start == count_) {}

  [[nodiscard]] bool shows(const formula& f, bool value) {
    constexpr std::size_t most_work = 50'000'000;
    run_player player(net_, colours_);
    if (f.size() * count_ > most_work || !player.fire_all(steps_) ||
        (is_dead_end_ && !player.holds(formula::deadlock())))
      return false;
    const std::optional<run_goal> ltl = run_goal_of(f);
    is_ltl_ = ltl.has_value();
    if (ltl)
      return ltl->holds_if_found == value && truths(ltl->wanted, true)[0];
    return fragment_of(f) <= fragment::ctl && truths(f, value)[0];
  }

private:
  /// By position: whether the run from there on shows that the formula has this value.
  using row = std::vector<bool>;
  using op = formula::op;

  /// In LTL a dead marking repeats.
  [[nodiscard]] std::optional<std::size_t> after(std::size_t position) const {
    if (position < count_)
      return position + 1;
    if (is_dead_end_)
      return is_ltl_ ? std::optional(position) : std::nullopt;
    return steps_.cycle_start ? std::optional(*steps_.cycle_start + 1) : std::nullopt;
  }

  [[nodiscard]] row truths(const formula& f, bool value) const {
    row found(count_ + 1);
    if (is_condition(f)) {
      run_player player(net_, colours_);
      for (std::size_t i = 0; i <= count_; ++i) {
        found[i] = player.holds(f) == value;
        if (i < count_)
          player.fire_step(steps_, i);
      }
      return found;
    }
    if (f.kind() == op::negation)
      return truths(f.operand(), !value);
    if (is_quantifier(f.kind()))
      return (f.kind() == op::exists) == value || !is_temporal(f.operand().kind())
                 ? truths(f.operand(), value)
                 : found;
    if (is_temporal(f.kind()))
      return along_the_run(f, value);
    const bool needs_all = (f.kind() == op::conjunction) == value;
    found.assign(found.size(), needs_all);
    for (const formula& each : f.operands()) {
      const row part = truths(each, value);
      for (std::size_t i = 0; i <= count_; ++i)
        found[i] = needs_all ? found[i] && part[i] : found[i] || part[i];
    }
    return found;
  }

  [[nodiscard]] row along_the_run(const formula& f, bool value) const {
    const row last = truths(f.operands().back(), value);
    row found(count_ + 1);
    if (f.kind() == op::next) {
      for (std::size_t i = 0; i <= count_; ++i)
        found[i] = after(i) && last[*after(i)];
      return found;
    }
    const bool must_end = (f.kind() == op::eventually || f.kind() == op::until) == value;
    const row first =
        f.operands().size() == 2 ? truths(f.operand(0), value) : row(count_ + 1, must_end);
    found.assign(found.size(), !must_end);
    for (int round = 0; round < 2; ++round) // The second carries the cycle's start to its end.
      for (std::size_t i = count_ + 1; i-- != 0;) {
        const bool later = after(i) ? found[*after(i)] : is_dead_end_ && !must_end;
        found[i] = must_end ? last[i] || (first[i] && later) : last[i] && (first[i] || later);
      }
    return found;
  }

  const petri_net& net_;
  const coloured_net* colours_;
  const run& steps_;
  std::size_t count_;
  bool is_dead_end_;
  bool is_ltl_ = false;
};

} // namespace pnslice::detail

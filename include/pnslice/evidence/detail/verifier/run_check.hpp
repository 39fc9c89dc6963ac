// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/verifier/condition.hpp>
#include <pnslice/logic/detail/run_logic.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <vector>

namespace pnslice::detail {

/// Plays a run. One that does not fire, or whose cycle cannot repeat, throws flawed_evidence.
class run_check : public plain_truths {
public:
  run_check(const petri_net& net, const run& steps)
      : net_(net), steps_(steps), count_(steps.transitions.size()),
        cycle_start_(steps.cycle_start.value_or(count_)), drift_(net.place_count()) {
    if (cycle_start_ > count_)
      throw flawed_evidence("the cycle starts after the run's end");
    for (std::size_t i = cycle_start_; i < count_; ++i)
      for (const auto& [p, arcs] : links_of(net, steps.transitions[i]))
        drift_[index(p)] += wide_int{arcs.output} - arcs.input;
    for (const wide_int each : drift_)
      if (each < 0 || each > most_tokens)
        throw flawed_evidence("the cycle does not give back what it takes");
    end_ = play([&](std::size_t i, const marking& tokens) {
      if (i < count_ &&
          !(i < cycle_start_ ? is_enabled(net, tokens, steps.transitions[i])
                             : holds_at(i, tokens, enabling_of(net, steps.transitions[i]))))
        throw flawed_evidence(fmt::format("step {} of the run, {}, is not enabled{}", i + 1,
                                          quote(net.id(steps.transitions[i])),
                                          i < cycle_start_ ? "" : " in every round"));
    });
    if (steps.cycle_start == count_ && !ends_in(condition_of(net, formula::deadlock())))
      throw flawed_evidence("the run does not end in a deadlock");
  }

  [[nodiscard]] bool ends_in(const condition& goal) const { return holds_at(0, end_, goal, false); }

  /// For `run_logic`.
  [[nodiscard]] std::vector<bool> row(const formula& f) const {
    const condition wanted = condition_of(net_, f);
    std::vector<bool> found;
    play([&](std::size_t i, const marking& tokens) {
      found.push_back(holds_at(i, tokens, wanted));
    });
    return found;
  }

private:
  template <std::invocable<std::size_t, const marking&> Visit>
  marking play(Visit visit) const { // NOLINT(*-nodiscard)
    marking tokens = initial_marking(net_);
    for (std::size_t i = 0; visit(i, tokens), i < count_; ++i)
      fire(net_, tokens, steps_.transitions[i]);
    return tokens;
  }

  /// In the cycle, an inequality must also hold in each later round, which may have more tokens.
  [[nodiscard]] bool holds_at(std::size_t position, const marking& tokens, const condition& wanted,
                              bool in_every_round = true) const {
    return wanted.holds([&](const inequality& sum) {
      return sum_over(sum, [&](place_id p) { return tokens[index(p)]; }) <= sum.most &&
             (!in_every_round || position < cycle_start_ ||
              sum_over(sum, [&](place_id p) { return drift_[index(p)]; }) <= 0);
    });
  }

  const petri_net& net_;
  const run& steps_;
  std::size_t count_;
  std::size_t cycle_start_;
  /// What a round of the cycle adds to each place.
  std::vector<wide_int> drift_;
  marking end_;
};

} // namespace pnslice::detail

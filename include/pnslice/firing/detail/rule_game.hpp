// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/random_source.hpp>
#include <pnslice/core/run.hpp>
#include <pnslice/firing/detail/rule_player.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The token game under a firing rule. A run does not say which tokens a step takes, so the game is
/// in all states that it may have led to. They have the same marking.
class rule_game {
public:
  using observer = std::function<void(const rule_game&)>;

  /// Throws input_error if the rule is in doubt.
  rule_game(const firing_rule& rule, budget& meter)
      : player_(rule, meter), meter_(meter), states_{player_.start()} {
    if (!rule.times.doubt.empty())
      throw input_error("its runs cannot be played, as " + rule.times.doubt);
  }

  [[nodiscard]] const rule_player& player() const noexcept { return player_; }
  [[nodiscard]] const std::set<timed_state>& states() const noexcept { return states_; }
  [[nodiscard]] const marking& tokens() const { return states_.begin()->tokens; }

  [[nodiscard]] bool holds(const formula& condition) const {
    return std::ranges::any_of(
        states_, [&](const timed_state& each) { return player_.holds(each, condition); });
  }

  /// Throws input_error for a step that cannot fire at its time, and for a cycle that cannot
  /// repeat. `before_step` sees the game before each delay.
  void play(const run& steps, const observer& before_step = {}) {
    const std::size_t count = steps.transitions.size();
    if (!is_timed() && (!steps.delays.empty() || steps.final_wait != 0))
      throw input_error("the run has delays, but the net has no time");
    if (is_timed() && steps.delays.size() != count)
      throw input_error(
          fmt::format("a timed run needs a delay before each step, but has {} for {} steps",
                      steps.delays.size(), count));
    if (steps.final_wait < 0 ||
        std::ranges::any_of(steps.delays, [](exact_time each) { return each < 0; }))
      throw input_error("a delay is negative");
    const std::size_t start = std::min(steps.cycle_start.value_or(count), count);
    play_part(steps, 0, start, before_step);
    if (start != count)
      return play_cycle(steps, start, before_step);
    if (const std::string fault = wait(steps.final_wait); !fault.empty())
      throw input_error("the run cannot wait at its end: " + fault);
    if (!steps.cycle_start)
      return;
    std::erase_if(states_, [&](const timed_state& each) {
      return !player_.next_steps(each).empty() &&
             !(player_.rule().has_ages() && player_.can_wait_for_ever(each));
    });
    if (states_.empty())
      throw input_error("the cycle is empty, but the sequence does not end in a deadlock");
  }

  /// These two return why it cannot be done, and then change nothing.
  [[nodiscard]] std::string wait(exact_time delay) {
    std::set<timed_state> later;
    std::optional<node_id> due;
    for (const timed_state& each : states_)
      if (due = player_.deadline_within(each, delay); !due)
        later.insert(player_.waited(each, delay));
    if (later.empty())
      return due.value().is_place() ? fmt::format("before {} has passed, a token on {} is too old",
                                                  delay.text(), quote(net().id(due->place())))
                                    : fmt::format("before {} has passed, {} must fire",
                                                  delay.text(), quote(net().id(due->transition())));
    states_ = std::move(later);
    return {};
  }

  [[nodiscard]] std::string fire(transition_id t) {
    std::set<timed_state> next;
    for (const timed_state& each : states_)
      if (std::ranges::binary_search(player_.firable(each), index(t)))
        for (timed_state& made : player_.fired(each, index(t))) {
          meter_.require_memory((next.size() + states_.size()) *
                                (made.tokens.size() + 8 * made.clocks.size() + 16) * 8);
          next.insert(std::move(made));
        }
    if (next.empty())
      return player_.why_not(*states_.begin(), index(t));
    states_ = std::move(next);
    return {};
  }

  /// Takes a random step at a random time, and appends it. False in a deadlock.
  bool step_at_random(random_source& random, run& steps) {
    const timed_state now = *states_.begin();
    for (std::vector<exact_time> delays = player_.telling_delays(now); !delays.empty();
         delays.pop_back()) {
      std::swap(delays[random.below(delays.size())], delays.back());
      const timed_state later = player_.waited(now, delays.back());
      const std::vector<std::uint32_t> ready = player_.firable(later);
      if (ready.empty())
        continue;
      const std::uint32_t t = ready[random.below(ready.size())];
      std::vector<timed_state> outcomes = player_.fired(later, t);
      states_ = {std::move(outcomes[random.below(outcomes.size())])};
      steps.transitions.push_back(transition_id{t});
      if (is_timed())
        steps.delays.push_back(delays.back());
      return true;
    }
    return false;
  }

  void go_on_from(std::set<timed_state> states) { states_ = std::move(states); }

private:
  [[nodiscard]] const petri_net& net() const { return player_.rule().net(); }
  [[nodiscard]] bool is_timed() const { return player_.rule().times.is_timed(); }

  void play_part(const run& steps, std::size_t first, std::size_t end,
                 const observer& before_step) {
    for (std::size_t i = first; i < end; ++i) {
      if (index(steps.transitions[i]) >= net().transition_count())
        throw input_error(fmt::format("step {} is not a transition of this net", i + 1));
      if (before_step)
        before_step(*this);
      std::string fault = is_timed() ? wait(steps.delays[i]) : "";
      if (fault.empty())
        fault = fire(steps.transitions[i]);
      if (!fault.empty())
        throw input_error(fmt::format("step {} of the sequence, {}, cannot fire: {}", i + 1,
                                      quote(net().id(steps.transitions[i])), fault));
    }
  }

  void play_cycle(const run& steps, std::size_t start, const observer& before_step) {
    const std::set<timed_state> candidates = states_;
    play_part(steps, start, steps.transitions.size(), before_step);
    for (const timed_state& each : std::exchange(states_, {})) {
      if (!candidates.contains(each))
        continue;
      states_ = {each};
      try {
        play_part(steps, start, steps.transitions.size(), {});
      } catch (const input_error&) { // The round came to this state from another.
        continue;
      }
      if (states_.contains(each))
        return;
    }
    throw input_error(
        std::string(
            "the cycle cannot be seen to repeat for ever: it does not end with the tokens ") +
        (is_timed() ? "and clocks " : "") + "that it starts with");
  }

  rule_player player_;
  budget& meter_;
  std::set<timed_state> states_;
};

} // namespace pnslice::detail

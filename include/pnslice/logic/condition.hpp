// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/firing.hpp>
#include <pnslice/logic/analysis.hpp>

#include <algorithm>
#include <cstddef>

namespace pnslice {

/// Whether a formula without temporal operators holds in this marking. Any other throws
/// input_error.
template <transition_arcs Net>
requires has_marking<Net>
[[nodiscard]] bool holds_in(const Net& net, const marking& tokens, const formula& condition) {
  using enum formula::op;
  const auto holds = [&](const formula& part) { return holds_in(net, tokens, part); };
  if (condition.kind() == compare) {
    wide_int sum = 0;
    for (const term& each : condition.terms())
      sum += wide_int{each.factor} * tokens.at(index(each.place));
    return detail::holds_between(sum, condition.how(), condition.constant());
  }
  if (condition.kind() == fireable) {
    detail::require_nodes_of(net, condition);
    return is_enabled(net, tokens, condition.transition());
  }
  if (condition.kind() == deadlock)
    return std::none_of(transitions(net).begin(), transitions(net).end(),
                        [&](transition_id t) { return is_enabled(net, tokens, t); });
  if (condition.kind() == initial)
    return tokens == initial_marking(net);
  if (condition.kind() > for_all)
    throw input_error("only a formula without temporal operators holds in a marking");
  if (condition.kind() == disjunction || condition.kind() == falsity)
    return std::any_of(condition.operands().begin(), condition.operands().end(), holds);
  return std::all_of(condition.operands().begin(), condition.operands().end(), holds) !=
         (condition.kind() == negation);
}

/// The run up to where it first meets the goal. It stays whole if it never does, or if finding that
/// would take more than a moment. Requires a run that fires from the initial marking.
template <transition_arcs Net>
requires has_marking<Net>
[[nodiscard]] firing_sequence cut_at_goal(const Net& net, const formula& goal,
                                          firing_sequence run) {
  constexpr std::size_t most_work = std::size_t{1} << 22U;
  const bool scans_net =
      detail::mentions(goal, formula::op::deadlock) || detail::mentions(goal, formula::op::initial);
  const std::size_t work_per_step =
      goal.size() + (scans_net ? net.place_count() + net.transition_count() : 0);
  marking tokens = initial_marking(net);
  for (std::size_t fired = 0; fired < std::min(run.size(), most_work / work_per_step); ++fired) {
    if (holds_in(net, tokens, goal))
      run.resize(fired);
    else
      fire(net, tokens, run[fired]);
  }
  return run;
}

} // namespace pnslice

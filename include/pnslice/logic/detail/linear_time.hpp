// SPDX-License-Identifier: BSL-1.0
#pragma once

// The formulas that one run can refute or prove, whichever logic they are written in.
#include <pnslice/logic/analysis.hpp>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// For CTL that says no more than that all runs do something: what they do. `AG (a -> AF b)` gives
/// `G (a -> F b)`.
[[nodiscard]] inline std::optional<formula> on_all_runs(const formula& f, bool is_negated) {
  using enum formula::op;
  const auto is_condition = [](const formula& each) {
    return fragment_of(each) == fragment::state;
  };
  if (is_condition(f))
    return is_negated ? !f : f;
  if (f.kind() == negation)
    return on_all_runs(f.operand(), !is_negated);
  if (f.kind() == conjunction || f.kind() == disjunction) {
    const bool needs_all = (f.kind() == conjunction) != is_negated;
    std::vector<formula> parts;
    for (const formula& each : f.operands())
      if (std::optional<formula> part = on_all_runs(each, is_negated))
        parts.push_back(std::move(*part));
    if (parts.size() != f.operands().size() ||
        (!needs_all && std::ssize(parts) > std::ranges::count_if(parts, is_condition) + 1))
      return std::nullopt;
    return formula(needs_all ? conjunction : disjunction, std::move(parts));
  }
  const formula& path = f.operand();
  if (f.kind() != (is_negated ? exists : for_all) || !is_temporal(path.kind()) ||
      path.kind() == next)
    return std::nullopt;
  if (std::ranges::all_of(path.operands(), is_condition))
    return is_negated ? !path : path;
  const std::optional<formula> inner = path.kind() == (is_negated ? eventually : always)
                                           ? on_all_runs(path.operand(), is_negated)
                                           : std::nullopt;
  return inner ? std::optional(formula(always, {*inner})) : std::nullopt;
}

/// As `run_goal_of`, also for such CTL and its negation.
[[nodiscard]] inline std::optional<run_goal> run_goal_in_any_logic(const formula& f) {
  if (fragment_of(f) > fragment::ctl)
    return run_goal_of(f);
  for (const bool is_negated : {false, true})
    if (const std::optional<formula> path = on_all_runs(f, is_negated))
      return run_goal{!*path, is_negated};
  return std::nullopt;
}

/// The condition of a path formula that says only that this always holds.
[[nodiscard]] inline std::optional<formula> lasting_condition_of(const formula& path,
                                                                 bool is_negated = false) {
  using enum formula::op;
  if (path.kind() == negation)
    return lasting_condition_of(path.operand(), !is_negated);
  if (path.kind() != (is_negated ? eventually : always) ||
      fragment_of(path.operand()) != fragment::state)
    return std::nullopt;
  return is_negated ? !path.operand() : path.operand();
}

} // namespace pnslice::detail

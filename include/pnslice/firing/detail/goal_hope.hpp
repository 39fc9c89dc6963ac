// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/firing/detail/firing_rule.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A condition that holds wherever the goal can still be reached, as some places never rise or
/// never fall. A count of faults that the goal wants at 0 is the usual case.
[[nodiscard]] inline formula hope_for(const formula& goal, const firing_rule& rule,
                                      bool is_negated = false) {
  using enum formula::op;
  if (goal.kind() == negation)
    return hope_for(goal.operand(), rule, !is_negated);
  std::vector<formula> parts;
  for (const formula& each : goal.operands())
    parts.push_back(hope_for(each, rule, is_negated));
  if (goal.kind() == conjunction || goal.kind() == disjunction)
    return {(goal.kind() == conjunction) != is_negated ? conjunction : disjunction,
            std::move(parts)};
  if (goal.kind() != compare)
    return formula(true);
  const auto is_wanted = [&](wide_int offset) {
    return holds_between(offset, goal.how(), 0) != is_negated;
  };
  for (const bool up : {false, true}) {
    const wide_int way = up ? 1 : -1;
    // The sum is past the constant this way, which the goal does not want, and cannot come back.
    if (!is_wanted(way) && std::ranges::none_of(goal.terms(), [&](const term& each) {
          return rule.steps.can_move(each.place, up != (each.factor > 0));
        }))
      parts.push_back(formula::compare(goal.terms(), up ? comparison::less : comparison::greater,
                                       goal.constant() + (is_wanted(0) ? way : 0)));
  }
  return {conjunction, std::move(parts)};
}

} // namespace pnslice::detail

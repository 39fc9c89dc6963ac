// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/logic/detail/simplify.hpp>

#include <cstddef>
#include <utility>
#include <vector>

// All of these take CTL, or LTL without a quantifier.
namespace pnslice::detail {

[[nodiscard]] inline std::size_t temporal_count(const formula& f) {
  std::size_t count = is_temporal(f.kind()) ? 1 : 0;
  for (const formula& each : f.operands())
    count += temporal_count(each);
  return count;
}

[[nodiscard]] inline formula::op dual_of(formula::op kind) noexcept {
  using enum formula::op;
  for (const auto& [one, other] : {std::pair(conjunction, disjunction), std::pair(exists, for_all),
                                   std::pair(eventually, always), std::pair(until, release)})
    if (kind == one || kind == other)
      return kind == one ? other : one;
  return kind;
}

/// As `quantified`, and further. What makes an `EF` false stays so on every path, so it can leave
/// the goal of an until; likewise a true `AG` and a release.
[[nodiscard]] inline formula distributed(formula::op quantifier, formula::op path,
                                         std::vector<formula> operands) {
  using enum formula::op;
  if (path == next && constant_value(operands[0]) == (quantifier == exists))
    return quantifier == exists ? !formula::deadlock() : formula::deadlock();
  if (path == next)
    return quantified(quantifier, path, std::move(operands));
  const bool ends = path == eventually || path == until;
  const formula::op outer = ends ? disjunction : conjunction;
  const formula::op own_quantifier = ends ? exists : for_all;
  const formula::op own_path = ends ? eventually : always;
  const formula last = operands.back();
  std::vector<formula> apart;
  std::vector<formula> together;
  for (const formula& each : last.kind() == outer ? last.operands() : std::vector{last}) {
    if (each.kind() == own_quantifier && each.operand().kind() == own_path)
      apart.push_back(each);
    else if (quantifier == own_quantifier && path == own_path && !is_condition(each))
      apart.push_back(quantified(quantifier, path, {each}));
    else
      together.push_back(each);
  }
  operands.back() = junction(outer, std::move(together));
  apart.push_back(quantified(quantifier, path, std::move(operands)));
  return junction(outer, std::move(apart));
}

/// The same formula with negations only in conditions, and as little nesting as the rules here
/// find.
[[nodiscard]] inline formula rewritten(const formula& f, bool negated = false) {
  if (is_condition(f))
    return folded(
        f, [](const formula& atom) { return atom; }, negated);
  if (f.kind() == formula::op::negation ||
      (is_quantifier(f.kind()) && !is_temporal(f.operand().kind())))
    return rewritten(f.operand(), negated != (f.kind() == formula::op::negation));
  const auto turned = [&](formula::op kind) { return negated ? dual_of(kind) : kind; };
  std::vector<formula> operands;
  for (const formula& each : subformulas(f))
    operands.push_back(rewritten(each, negated));
  if (is_quantifier(f.kind()))
    return distributed(turned(f.kind()), turned(f.operand().kind()), std::move(operands));
  return is_temporal(f.kind()) ? on_a_run(turned(f.kind()), std::move(operands))
                               : junction(turned(f.kind()), std::move(operands));
}

enum class bracket_side : bool { necessary, sufficient };

/// A condition on one marking that follows from the formula there, or from which the formula
/// follows.
[[nodiscard]] inline formula bracket(const formula& f, bracket_side side) {
  using enum formula::op;
  const bool suffices = side == bracket_side::sufficient;
  if (is_condition(f))
    return f;
  if (f.kind() == negation)
    return negation_of(bracket(f.operand(), bracket_side{!suffices}));
  if (f.kind() == next || f.kind() == (suffices ? always : eventually))
    return formula(!suffices);
  if (!is_junction(f.kind()) && f.kind() != (suffices ? release : until))
    return bracket(f.operands().back(), side);
  std::vector<formula> operands;
  for (const formula& each : f.operands())
    operands.push_back(bracket(each, side));
  return junction(f.kind() == conjunction || f.kind() == release ? conjunction : disjunction,
                  std::move(operands));
}

/// The condition that the formula comes to in a deadlock.
[[nodiscard]] inline formula at_deadlock(const formula& f) {
  using enum formula::op;
  if (f.operands().empty())
    return f.kind() == deadlock ? formula(true) : f;
  if (is_quantifier(f.kind()) && f.operand().kind() == next)
    return formula(f.kind() == for_all);
  if (f.kind() > disjunction)
    return at_deadlock(f.operands().back());
  std::vector<formula> operands;
  for (const formula& each : f.operands())
    operands.push_back(at_deadlock(each));
  return rebuilt(f, std::move(operands));
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/logic/analysis.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Whether the formula has no temporal operator and no path quantifier.
[[nodiscard]] inline bool is_condition(const formula& f) {
  return f.kind() < formula::op::exists && std::ranges::all_of(f.operands(), is_condition);
}

[[nodiscard]] inline bool is_junction(formula::op kind) noexcept {
  return kind == formula::op::conjunction || kind == formula::op::disjunction;
}

[[nodiscard]] inline std::optional<bool> constant_value(const formula& f) {
  return f.kind() <= formula::op::falsity ? std::optional(f.kind() == formula::op::truth)
                                          : std::nullopt;
}

[[nodiscard]] inline comparison opposite(comparison how) {
  using enum comparison;
  return std::array{at_least, greater, unequal, equal, less, at_most}.at(
      static_cast<std::size_t>(how));
}

/// A conjunction or disjunction without constants, and without operands of its own kind.
[[nodiscard]] inline formula junction(formula::op kind, std::vector<formula> operands) {
  std::vector<formula> flat;
  flat.reserve(operands.size());
  for (formula& each : operands) {
    if (constant_value(each) == (kind == formula::op::disjunction))
      return each;
    if (each.kind() == kind)
      flat.insert(flat.end(), each.operands().begin(), each.operands().end());
    else if (!constant_value(each))
      flat.push_back(std::move(each));
  }
  return {kind, std::move(flat)};
}

[[nodiscard]] inline formula negation_of(const formula& f) {
  if (const auto value = constant_value(f))
    return formula(!*value);
  if (f.kind() == formula::op::compare)
    return formula::compare(f.terms(), opposite(f.how()), f.constant());
  return f.kind() == formula::op::negation ? f.operand() : !f;
}

/// A condition with `replace(atom)` for each atom, constants folded, and negations only on atoms.
template <std::invocable<const formula&> Replace>
[[nodiscard]] formula folded(const formula& f, const Replace& replace, bool negated = false) {
  using enum formula::op;
  if (f.kind() == negation)
    return folded(f.operand(), replace, !negated);
  if (!is_junction(f.kind()))
    return negated ? negation_of(replace(f)) : replace(f);
  const formula::op kind = (f.kind() == conjunction) != negated ? conjunction : disjunction;
  std::vector<formula> operands;
  operands.reserve(f.operands().size());
  for (const formula& each : f.operands()) {
    operands.push_back(folded(each, replace, negated));
    if (constant_value(operands.back()) == (kind == disjunction))
      return operands.back();
  }
  return junction(kind, std::move(operands));
}

/// `quantifier(path(operands))`, or a shorter CTL formula that says the same.
[[nodiscard]] inline formula quantified(formula::op quantifier, formula::op path,
                                        std::vector<formula> operands) {
  using enum formula::op;
  const formula last = operands.back();
  if (path == next) // In a deadlock, EX is false and AX true, whatever follows.
    return constant_value(last) == (quantifier == for_all)
               ? last
               : formula(quantifier, {formula(next, {last})});
  if (constant_value(last))
    return operands.back();
  if (const auto first = constant_value(operands.front()))
    return *first == (path == until)
               ? quantified(quantifier, path == until ? eventually : always, {last})
               : last;
  // EF b is implied by b and implies EF of whatever is reached, so it absorbs these; AG is its
  // dual.
  if (operands.size() == 1 && is_quantifier(last.kind())) {
    const formula& inner = last.operand();
    const formula::op absorbing = path == eventually ? exists : for_all;
    if (inner.kind() == path && (last.kind() == absorbing || last.kind() == quantifier))
      return operands.back();
    if (quantifier == absorbing &&
        (inner.kind() == path || inner.kind() == (path == eventually ? until : release)))
      return quantified(quantifier, path, {inner.operands().back()});
  }
  return {quantifier, {formula(path, std::move(operands))}};
}

/// For LTL: whether `f` says no more than `F f`, or with `always` than `G f` (Etessami and
/// Holzmann).
[[nodiscard]] inline bool absorbs(const formula& f, formula::op path) {
  using enum formula::op;
  if (f.kind() == negation)
    return absorbs(f.operand(), path == always ? eventually : always);
  return f.kind() == path ||
         (!f.operands().empty() && std::ranges::all_of(f.operands(), [&](const formula& each) {
           return absorbs(each, path);
         }));
}

/// `path(operands)`, or a shorter LTL formula that says the same.
[[nodiscard]] inline formula on_a_run(formula::op path, std::vector<formula> operands) {
  using enum formula::op;
  const formula last = operands.back();
  if (constant_value(last))
    return operands.back();
  if (path == next)
    return absorbs(last, eventually) && absorbs(last, always) ? last : formula(next, {last});
  const formula::op unary = path == eventually || path == until ? eventually : always;
  if (absorbs(last, unary))
    return operands.back();
  if (const auto first = constant_value(operands.front()))
    return *first == (path == until) ? on_a_run(unary, {last}) : last;
  if (path == unary && last.kind() == (path == eventually ? until : release))
    return on_a_run(path, {last.operand(1)});
  // Moved outwards, a next meets the operators that swallow it.
  if (path == unary && last.kind() == next)
    return on_a_run(next, {on_a_run(path, {last.operand()})});
  return {path, std::move(operands)};
}

/// An operator of CTL, with its quantifier, or of LTL, on other operands and without what they make
/// needless.
[[nodiscard]] inline formula rebuilt(const formula& f, std::vector<formula> operands) {
  if (is_quantifier(f.kind()) && is_temporal(f.operand().kind()))
    return quantified(f.kind(), f.operand().kind(), std::move(operands));
  if (is_temporal(f.kind()))
    return on_a_run(f.kind(), std::move(operands));
  if (is_junction(f.kind()))
    return junction(f.kind(), std::move(operands));
  return f.kind() == formula::op::negation ? negation_of(operands[0]) : operands[0];
}

/// The operands that `rebuilt` replaces.
[[nodiscard]] inline const std::vector<formula>& subformulas(const formula& f) {
  return (is_quantifier(f.kind()) && is_temporal(f.operand().kind()) ? f.operand() : f).operands();
}

template <std::invocable<const formula&> Replace>
[[nodiscard]] formula map_conditions(const formula& f, const Replace& replace, bool folds) {
  if (is_condition(f))
    return replace(f);
  std::vector<formula> operands;
  for (const formula& each : folds ? subformulas(f) : f.operands())
    operands.push_back(map_conditions(each, replace, folds));
  return folds ? rebuilt(f, std::move(operands)) : formula(f.kind(), std::move(operands));
}

/// LTL about all runs without its quantifier, with which `A X a` would be CTL. Nothing for any
/// other.
[[nodiscard]] inline std::optional<formula> universal_ltl(const formula& f) {
  const auto ltl = run_goal_of(f);
  return ltl && !ltl->holds_if_found ? std::optional(ltl->wanted.operand()) : std::nullopt;
}

/// The formula, which is no bound, with `replace(condition)` for each of its largest conditions,
/// and without what that makes needless. LTL never becomes CTL, which treats a deadlock
/// differently.
template <std::invocable<const formula&> Replace>
[[nodiscard]] formula map_conditions(const formula& f, const Replace& replace) {
  if (const auto path = universal_ltl(f))
    return map_conditions(*path, replace, true);
  return map_conditions(f, replace, fragment_of(f) != fragment::beyond_ctl);
}

} // namespace pnslice::detail

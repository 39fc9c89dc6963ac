// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/logic/detail/simplify.hpp>

#include <algorithm>
#include <cstdlib>
#include <vector>

// Rewrites a formula so that LoLA 2 gives it our meaning.
namespace pnslice::detail::lola {

/// LoLA's arithmetic is signed 32-bit, and wraps without a word. Its two greatest numbers mean
/// "finite" and "infinite".
inline void require_small_numbers(const petri_net& net, const formula& f) {
  constexpr wide_int most = 0x7FFFFFFC;
  wide_int size = std::max(f.constant(), -f.constant());
  for (const term& each : f.terms())
    size +=
        wide_int{std::abs(each.factor)} * std::max<token_count>(net.initial_tokens(each.place), 1);
  if (size > most)
    throw input_error(
        "the formula's numbers do not fit LoLA's 32-bit arithmetic; write pnml instead");
  for (const formula& each : f.operands())
    require_small_numbers(net, each);
}

/// False, though LoLA's rewriting cannot see that.
[[nodiscard]] inline formula never() {
  return formula::compare({{place_id{0}}}, comparison::less, 0);
}

/// LoLA takes `EX TRUE` for true even in a deadlock, so each next-step operator says itself what a
/// deadlock means. A bare DEADLOCK would be rewritten, at times into LTL.
[[nodiscard]] inline formula with_explicit_deadlocks(const formula& f) {
  using enum formula::op;
  const auto dead = [] { return formula::deadlock() || never(); };
  if (f.operands().empty())
    return f.kind() == deadlock ? dead() : f;
  std::vector<formula> operands(f.operands());
  std::ranges::transform(operands, operands.begin(), with_explicit_deadlocks);
  formula same(f.kind(), std::move(operands));
  if (!is_quantifier(f.kind()) || f.operand().kind() != next)
    return same;
  return f.kind() == exists ? !dead() && same : dead() || same;
}

/// A formula over places with the same verdict, on which LoLA is right as far as that can be
/// arranged. Requires a net with a place. Throws input_error.
[[nodiscard]] inline formula adapted(const petri_net& net, const formula& f) {
  using enum formula::op;
  require_small_numbers(net, f);
  if (f.kind() == maximum || fragment_of(f) == fragment::beyond_ctl)
    return f;
  // LoLA's own folding of constants can turn CTL into something that it refuses.
  formula plain = map_conditions(f, [](const formula& condition) {
    return folded(condition, [](const formula& atom) {
      const bool is_constant = atom.kind() == compare && atom.terms().empty();
      return is_constant ? formula(holds_between(0, atom.how(), atom.constant())) : atom;
    });
  });
  if (fragment_of(plain) <= fragment::reachability)
    return plain;
  // LoLA hands an outermost AF, AX or A(a U b) to its LTL engine, which gives wrong answers.
  // E(never U f) says the same as f, and goes to the CTL engine.

  return {exists, {formula(until, {never(), with_explicit_deadlocks(plain)})}};
}

} // namespace pnslice::detail::lola

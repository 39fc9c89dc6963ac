// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/logic/analysis.hpp>

#include <cstdint>
#include <initializer_list>

namespace pnslice {

/// What a formula asks about a net, and so what a reduction must keep.
enum class formula_class : std::uint8_t {
  /// `EF a` or `AG a`, where `a` is a condition on places.
  reachability,
  /// The most that a sum of places ever reaches.
  bounds,
  /// `EF DEADLOCK` or its negation.
  deadlock,
  /// As the `fragment` of that name.
  nested_reachability,
  ctl_without_next,
  /// All else: next, and DEADLOCK among other conditions. A rule for this class leaves the
  /// reachability graph as it is, up to bisimulation.
  ctl,
  /// LTL without next and DEADLOCK.
  ltl_without_next,
};

class formula_classes {
public:
  constexpr formula_classes(std::initializer_list<formula_class> members) noexcept {
    for (const formula_class each : members)
      bits_ |= bit(each);
  }

  /// The classes that cannot count steps, but for LTL.
  [[nodiscard]] static constexpr formula_classes without_next() noexcept {
    using enum formula_class;
    return {reachability, bounds, deadlock, nested_reachability, ctl_without_next};
  }
  [[nodiscard]] static constexpr formula_classes all() noexcept {
    return without_next().with(formula_class::ctl).with(formula_class::ltl_without_next);
  }

  [[nodiscard]] constexpr formula_classes with(formula_class more) const noexcept {
    formula_classes wider = *this;
    wider.bits_ |= bit(more);
    return wider;
  }

  [[nodiscard]] constexpr bool contains(formula_class wanted) const noexcept {
    return (bits_ & bit(wanted)) != 0;
  }

private:
  static constexpr unsigned bit(formula_class member) noexcept {
    return 1U << static_cast<unsigned>(member);
  }

  unsigned bits_ = 0;
};

namespace detail {

[[nodiscard]] inline formula_class class_of(const formula& f) {
  if (is_stutter_invariant_ltl(f))
    return formula_class::ltl_without_next;
  const fragment kind = fragment_of(f);
  if (mentions(f, formula::op::deadlock)) {
    if (kind != fragment::reachability)
      return formula_class::ctl;
    formula goal = goal_of(f).goal;
    bool negated = false;
    for (; goal.kind() == formula::op::negation; negated = !negated)
      goal = formula(goal.operand());
    return goal.kind() == formula::op::deadlock && !negated ? formula_class::deadlock
                                                            : formula_class::ctl;
  }
  switch (kind) {
  case fragment::bound:
    return formula_class::bounds;
  case fragment::reachability:
    return formula_class::reachability;
  case fragment::nested_reachability:
    return formula_class::nested_reachability;
  case fragment::ctl_without_next:
    return formula_class::ctl_without_next;
  default:
    return formula_class::ctl;
  }
}

} // namespace detail
} // namespace pnslice

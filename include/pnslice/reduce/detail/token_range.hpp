// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/logic/detail/linear_sum.hpp>
#include <pnslice/logic/detail/simplify.hpp>
#include <pnslice/reduce/reducible_net.hpp>

#include <algorithm>
#include <concepts>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// The values that a place or a sum may take. A missing end is infinite.
struct value_range {
  std::optional<wide_int> least;
  std::optional<wide_int> most;

  /// The truth of `value how constant`, if it is the same for all these values.
  [[nodiscard]] std::optional<bool> compared(comparison how, wide_int constant) const {
    using enum comparison;
    const bool may_be_less = !least || *least < constant;
    const bool may_be_greater = !most || *most > constant;
    const bool may_be_equal =
        least.value_or(constant) <= constant && constant <= most.value_or(constant);
    const auto is_possible = [&](comparison way) {
      return (may_be_less && (way <= at_most || way == unequal)) ||
             (may_be_equal && (way == at_most || way == equal || way == at_least)) ||
             (may_be_greater && way >= unequal);
    };
    if (!is_possible(how))
      return false;
    return is_possible(opposite(how)) ? std::nullopt : std::optional(true);
  }
};

template <std::invocable<place_id> RangeOf>
[[nodiscard]] value_range range_of_sum(const std::vector<term>& terms, const RangeOf& range_of) {
  value_range sum{0, 0};
  for (const term& each : terms) {
    const auto add = [&](std::optional<wide_int>& total, const std::optional<wide_int>& tokens) {
      total = total && tokens ? std::optional(*total + *tokens * each.factor) : std::nullopt;
    };
    const value_range tokens = range_of(each.place);
    add(sum.least, each.factor > 0 ? tokens.least : tokens.most);
    add(sum.most, each.factor > 0 ? tokens.most : tokens.least);
  }
  return sum;
}

/// The truth of a condition, as far as `truth_of(atom)` gives it.
template <std::invocable<const formula&> TruthOf>
[[nodiscard]] std::optional<bool> partial_truth(const formula& f, const TruthOf& truth_of) {
  if (f.kind() == formula::op::negation) {
    const auto inner = partial_truth(f.operand(), truth_of);
    return inner ? std::optional(!*inner) : inner;
  }
  if (!is_junction(f.kind()))
    return f.kind() <= formula::op::falsity ? constant_value(f) : truth_of(f);
  const bool decisive = f.kind() == formula::op::disjunction;
  std::optional<bool> found = !decisive;
  for (const formula& each : f.operands()) {
    const auto part = partial_truth(each, truth_of);
    if (part == decisive)
      return decisive;
    if (!part)
      found.reset();
  }
  return found;
}

/// What a place can hold, judging by its own arcs.
[[nodiscard]] inline value_range evident_range(const reducible_net& net, place_id p) {
  const place_degrees degrees = net.degrees(p);
  token_count least = net.initial_tokens(p);
  if (least != 0 && degrees.lowerers != 0) {
    net.spend(degrees.consumers + degrees.producers);
    net.for_each_neighbour(p, [&](transition_id /*t*/, place_arcs arcs) {
      if (arcs.lowers())
        least = std::min(least, arcs.gives);
    });
  }
  return {least,
          degrees.raisers == 0 ? std::optional<wide_int>(net.initial_tokens(p)) : std::nullopt};
}

/// The truth of a CTL formula, or of an LTL formula on every run, if the initial marking alone
/// shows it.
[[nodiscard]] inline std::optional<bool> initial_truth(const reducible_net& net, const formula& f) {
  using enum formula::op;
  return partial_truth(f, [&](const formula& part) -> std::optional<bool> {
    if (part.kind() == compare) {
      const wide_int sum = initial_value(net, part.terms());
      return value_range{sum, sum}.compared(part.how(), part.constant());
    }
    if (part.kind() == deadlock) {
      bool dead = true;
      net.for_each_transition(
          [&](transition_id t) { dead = dead && !net.is_enabled_initially(net[t]); });
      return dead;
    }
    const formula& path = is_quantifier(part.kind()) ? part.operand() : part;
    if (!is_temporal(path.kind()))
      return initial_truth(net, path);
    if (path.kind() == next)
      return std::nullopt;
    const bool ends_when = path.kind() == eventually || path.kind() == until;
    const auto last = initial_truth(net, path.operands().back());
    if (last == ends_when)
      return last;
    return last && path.operands().size() == 2 && initial_truth(net, path.operand()) == last
               ? last
               : std::nullopt;
  });
}

/// For a bound that is met in the initial marking: that constant, if a formula can hold it.
[[nodiscard]] inline formula bound_at_start(const reducible_net& net, const formula& bound) {
  try {
    return formula::maximum({}, initial_value(net, bound.terms()) + bound.constant());
  } catch (const input_error&) {
    return bound;
  }
}

/// Rewrites the formula if the new one differs. Returns the count of uses.
inline std::size_t rewrite_if_changed(reducible_net& net, const formula& fresh) {
  if (fresh == net.property())
    return 0;
  net.rewrite(fresh);
  return 1;
}

/// Nothing if a number is too large for a formula.
[[nodiscard]] inline std::optional<formula> comparison_if_small(std::vector<term> terms,
                                                                comparison how, wide_int constant) {
  try {
    return formula::compare(std::move(terms), how, constant);
  } catch (const input_error&) {
    return std::nullopt;
  }
}

} // namespace pnslice::detail

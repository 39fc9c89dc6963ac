// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/evidence.hpp>
#include <pnslice/graph/features.hpp>
#include <pnslice/logic/analysis.hpp>

#include <algorithm>
#include <concepts>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

// No sum here overflows: factors have 32 bits, tokens 64, and constants at most 120.
namespace pnslice::detail {

/// Why evidence does not hold.
class flawed_evidence : public input_error {
public:
  using input_error::input_error;
};

/// A state formula without negations, over inequalities. An empty `all` is true.
struct condition {
  enum class shape { all, any, atom };

  shape kind = shape::all;
  std::vector<condition> parts{};
  inequality atom{};

  /// Tokens come whole, so dividing by the factors' common divisor may round the bound down.
  [[nodiscard]] static condition of(inequality given) {
    constexpr wide_int largest = wide_int{1} << 110U;
    if (given.most > largest || given.most < -largest)
      throw flawed_evidence("a number is too large");
    given.terms = formula::maximum(std::move(given.terms)).terms(); // Sorted, and each place once.
    std::int32_t common = 0;
    for (const term& each : given.terms)
      common = std::gcd(common, each.factor);
    if (common == 0)
      return {given.most >= 0 ? shape::all : shape::any};
    for (term& each : given.terms)
      each.factor /= common;
    given.most = given.most / common - (given.most % common < 0 ? 1 : 0);
    return {shape::atom, {}, std::move(given)};
  }

  /// Parts of the same kind are merged into it, and a lone part stands for itself.
  [[nodiscard]] static condition joined(shape kind, std::vector<condition> given) {
    condition all{kind};
    for (condition& each : given)
      if (each.kind == kind)
        std::ranges::move(each.parts, std::back_inserter(all.parts));
      else
        all.parts.push_back(std::move(each));
    if (all.parts.size() == 1)
      return std::move(all.parts[0]);
    return all;
  }

  [[nodiscard]] condition negated() const {
    if (kind == shape::atom) {
      condition opposite{kind, {}, {atom.terms, -atom.most - 1}};
      for (term& each : opposite.atom.terms)
        each.factor = -each.factor;
      return opposite;
    }
    condition opposite{kind == shape::all ? shape::any : shape::all};
    for (const condition& each : parts)
      opposite.parts.push_back(each.negated());
    return opposite;
  }

  template <std::predicate<const inequality&> Test>
  [[nodiscard]] bool holds(const Test& test) const {
    if (kind == shape::atom)
      return test(atom);
    const auto part_holds = [&](const condition& each) { return each.holds(test); };
    return kind == shape::all ? std::all_of(parts.begin(), parts.end(), part_holds)
                              : std::any_of(parts.begin(), parts.end(), part_holds);
  }

  template <std::invocable<const inequality&> Visit>
  void for_each_atom(const Visit& visit) const {
    if (kind == shape::atom)
      visit(atom);
    for (const condition& each : parts)
      each.for_each_atom(visit);
  }
};

template <std::invocable<place_id> Count>
[[nodiscard]] wide_int sum_over(const inequality& sum, const Count& count) {
  wide_int total = 0;
  for (const term& each : sum.terms)
    total += wide_int{each.factor} * count(each.place);
  return total;
}

/// 0 if the place is not among the terms, which are sorted.
[[nodiscard]] inline std::int32_t factor_of(const inequality& sum, place_id p) {
  const auto found = std::ranges::lower_bound(sum.terms, p, {}, &term::place);
  return found != sum.terms.end() && found->place == p ? found->factor : 0;
}

/// What firing the transition adds to the sum.
[[nodiscard]] inline wide_int gain_of(const petri_net& net, transition_id t,
                                      const inequality& sum) {
  wide_int gain = 0;
  net.for_each_output(t,
                      [&](place_id p, token_count n) { gain += wide_int{factor_of(sum, p)} * n; });
  net.for_each_input(t,
                     [&](place_id p, token_count n) { gain -= wide_int{factor_of(sum, p)} * n; });
  return gain;
}

/// The transitions that raise one of its sums. No other can make it false.
[[nodiscard]] inline transition_set threats_to(const petri_net& net, const condition& claim) {
  std::vector<transition_id> found;
  claim.for_each_atom([&](const inequality& sum) {
    const auto consider = [&](transition_id t, token_count /*weight*/) {
      if (gain_of(net, t, sum) > 0)
        found.push_back(t);
    };
    for (const term& each : sum.terms)
      each.factor > 0 ? net.for_each_producer(each.place, consider)
                      : net.for_each_consumer(each.place, consider);
  });
  return transition_set(std::move(found));
}

/// So that hypotheses keep their numbers when a file lists its nodes in another order.
template <std::ranges::input_range Ids>
[[nodiscard]] auto by_id(const petri_net& net, const Ids& nodes) {
  std::vector sorted(nodes.begin(), nodes.end());
  std::ranges::sort(sorted, {}, [&](auto node) { return net.id(node); });
  return sorted;
}

[[nodiscard]] inline condition at_least(place_id p, wide_int tokens) {
  return condition::of({{{p, -1}}, -tokens});
}

[[nodiscard]] inline condition enabling_of(const petri_net& net, transition_id t) {
  std::vector<condition> guards;
  net.for_each_input(t, [&](place_id p, token_count n) { guards.push_back(at_least(p, n)); });
  net.for_each_inhibitor(
      t, [&](place_id p, token_count n) { guards.push_back(at_least(p, n).negated()); });
  std::ranges::stable_sort(guards, {},
                           [&](const condition& each) { return net.id(each.atom.terms[0].place); });
  return condition::joined(condition::shape::all, std::move(guards));
}

[[nodiscard]] inline condition compared(const std::vector<term>& terms, comparison how,
                                        wide_int number) {
  const condition less = condition::of({terms, number - 1});
  const condition at_most = condition::of({terms, number});
  if (how == comparison::less || how == comparison::at_least)
    return how == comparison::less ? less : less.negated();
  if (how == comparison::at_most || how == comparison::greater)
    return how == comparison::at_most ? at_most : at_most.negated();
  const condition equal = condition::joined(condition::shape::all, {at_most, less.negated()});
  return how == comparison::equal ? equal : equal.negated();
}

/// Requires a formula without temporal operators.
[[nodiscard]] inline condition condition_of(const petri_net& net, const formula& f) {
  using enum formula::op;
  if (f.kind() == compare)
    return compared(f.terms(), f.how(), f.constant());
  if (f.kind() == fireable)
    return enabling_of(net, f.transition());
  if (f.kind() == negation)
    return condition_of(net, f.operand()).negated();
  std::vector<condition> parts;
  if (f.kind() == deadlock)
    for (const transition_id t : by_id(net, transitions(net)))
      parts.push_back(enabling_of(net, t).negated());
  if (f.kind() == initial)
    for (const place_id p : by_id(net, places(net)))
      parts.push_back(compared({{p}}, comparison::equal, net.initial_tokens(p)));
  for (const formula& each : f.operands())
    parts.push_back(condition_of(net, each));
  const bool is_choice = f.kind() == disjunction || f.kind() == falsity;
  return condition::joined(is_choice ? condition::shape::any : condition::shape::all,
                           std::move(parts));
}

[[nodiscard]] inline condition claim_of(const petri_net& net, const lemma& given) {
  return given.dead ? enabling_of(net, *given.dead).negated() : condition::of(given.sum);
}

/// Holds in a marking if the given one holds once the transition has fired there.
[[nodiscard]] inline condition before_firing(const petri_net& net, transition_id t,
                                             condition later) {
  later.atom.most -= gain_of(net, t, later.atom);
  for (condition& each : later.parts)
    each = before_firing(net, t, std::move(each));
  return later;
}

/// Holds in a marking in which the transition can fire and end the claim.
[[nodiscard]] inline condition breach_by(const petri_net& net, transition_id t,
                                         const condition& claim) {
  return condition::joined(condition::shape::all,
                           {claim, enabling_of(net, t), before_firing(net, t, claim.negated())});
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/check/detail/ctl_evaluator.hpp>
#include <pnslice/check/detail/explorer.hpp>
#include <pnslice/check/detail/reachability.hpp>
#include <pnslice/logic/analysis.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// What every decision procedure works with. They all may throw search_stopped.
struct search_context {
  const compact_net& net;
  const search_options& options;
  budget& meter;

  [[nodiscard]] verdict reach(const formula& goal) const {
    return *reachability(net, goal, options, meter).run();
  }
};

[[nodiscard]] inline verdict negated(verdict found) {
  found.value = !std::get<bool>(found.value);
  return found;
}

/// The bound of a sum in an unbounded net, from its coverability graph.
[[nodiscard]] inline verdict covered_bound(const search_context& search, const formula& bound) {
  std::optional<wide_int> most;
  bool endless = false;
  bool inexact = false;
  explorer(search.net, search.meter, explorer::mode::covering)
      .run([&](const explorer::visit& node) {
        bool pulled_up = false;
        bool pulled_down = false;
        for (const term& each : bound.terms())
          if (node.here.tokens()[index(each.place)] == omega)
            (each.factor > 0 ? pulled_up : pulled_down) = true;
        endless = pulled_up && !pulled_down;
        inexact = inexact || pulled_down;
        most = std::max(most, std::optional(value_of(bound.terms(), node.here.tokens())));
        return !endless;
      });
  if (endless)
    return {unbounded{}, {}, "EXPLICIT COVERABILITY"};
  if (inexact)
    throw search_stopped{
        {unknown::cause::unsupported,
         "the sum subtracts an unbounded place, so coverability cannot tell its bound"}};
  return {*most + bound.constant(), {}, "EXPLICIT COVERABILITY"};
}

/// Whatever the greatest value so far, a greater one needs a transition that raises the sum. So one
/// search, stubborn for those, meets the maximum.
[[nodiscard]] inline verdict check_bound(const search_context& search, const formula& bound) {
  const std::vector<std::uint32_t> raisers = movers_of(search.net, bound.terms(), 1);
  stubborn_set set(search.net);
  std::uint64_t seen = 0;
  const explorer::reducer reduce = [&](const cursor& here) {
    here.report_changes(set, seen);
    set.clear();
    for (const std::uint32_t t : raisers)
      set.add(t);
    const auto moves = set.close(here.tokens(), here.enabled().size());
    search.meter.spend(raisers.size() + 3 * set.work());
    return moves;
  };
  wide_int most = value_of(bound.terms(), search.net.initial);
  const auto status = explorer(search.net, search.meter, explorer::mode::plain,
                               search.options.stubborn_sets ? reduce : nullptr)
                          .run([&](const explorer::visit& node) {
                            search.meter.note(bound.terms().size());
                            most = std::max(most, value_of(bound.terms(), node.here.tokens()));
                            return true;
                          });
  if (status == explorer::status::unbounded)
    return covered_bound(search, bound);
  return {most + bound.constant(),
          {},
          search.options.stubborn_sets ? "EXPLICIT STUBBORN_SETS" : "EXPLICIT"};
}

/// Requires a formula over places.
[[nodiscard]] inline verdict check_formula(const search_context& search, const formula& f) {
  switch (fragment_of(f)) {
  case fragment::beyond_ctl:
    throw search_stopped{
        {unknown::cause::unsupported, "the embedded checker does not support LTL"}};
  case fragment::bound:
    return check_bound(search, f);
  case fragment::state:
    return {predicate(search.net, f).holds(cursor(search.net, search.meter)), {}, "INITIAL_STATE"};
  case fragment::reachability: {
    const reachability_goal asked = goal_of(f);
    const verdict found = search.reach(asked.goal);
    return asked.holds_if_reached ? found : negated(found);
  }
  default:
    break;
  }
  if (f.kind() == formula::op::negation)
    return negated(check_formula(search, f.operand()));
  if (is_quantifier(f.kind()))
    return {ctl_evaluator(search.net, search.meter).holds(f), {}, "EXPLICIT"};

  // Apart, the operands of a Boolean operator can each use the best method. The cheap ones go
  // first.
  std::vector<formula> operands = f.operands();
  std::ranges::stable_sort(operands, {}, fragment_of);
  const bool decisive = f.kind() == formula::op::disjunction;
  for (const formula& each : operands)
    if (verdict found = check_formula(search, each); std::get<bool>(found.value) == decisive)
      return found;
  return {!decisive, {}, "EXPLICIT"};
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/linear/detail/metered_equation.hpp>
#include <pnslice/linear/detail/supply.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// What a solution of the state equation must also meet if it is to be a run. Each function gives
// something that the present solution fails, or nothing.
namespace pnslice::detail {

[[nodiscard]] inline bool solution_fires(const metered_equation& equation, transition_id t) {
  return !equation.solver().is_within(index(t), -simplex::endless, 0);
}

/// One of the sums of firing counts is 0, or the other is at least `least`.
[[nodiscard]] inline refinement none_or_enough(metered_equation& equation, sparse_row waiting,
                                               sparse_row supplying, wide_int least) {
  return {{constraint::shape::any,
           {constraint::range(equation.sum_of(normalised(std::move(waiting))), 0, std::nullopt, 0),
            constraint::range(equation.sum_of(normalised(std::move(supplying))), 0, least,
                              std::nullopt)}}};
}

/// Transitions that wait for each other's tokens need one from outside to fire first.
[[nodiscard]] inline std::optional<refinement> needs_a_first_token(metered_equation& equation) {
  const petri_net& net = equation.net();
  const marking start = initial_marking(net);
  const auto fires = [&](transition_id t) { return solution_fires(equation, t); };
  const supply supplied(net, start, fires);
  equation.meter().spend(4 * net.arc_count());
  std::vector<place_id> starved;
  std::vector<bool> is_starved(net.place_count());
  std::vector<bool> waits(net.transition_count());
  sparse_row waiting;
  const auto starve = [&](transition_id stuck) {
    const place_id p = supplied.starved_input(net, start, stuck).value();
    is_starved[index(p)] = true;
    starved.push_back(p);
    net.for_each_consumer(p, [&](transition_id t, token_count weight) {
      if (weight > start[index(p)] && !waits[index(t)]) {
        waits[index(t)] = true;
        waiting.push_back({index(t), 1});
      }
    });
  };
  for (const transition_id t : transitions(net))
    if (starved.empty() && !supplied.may_fire[index(t)] && fires(t))
      starve(t);
  sparse_row supplying;
  for (std::size_t next = 0; next != starved.size();)
    net.for_each_raiser(starved[next++], [&](transition_id t) {
      if (!waits[index(t)] && fires(t))
        starve(t);
      supplying.push_back({index(t), 1});
    });
  if (starved.empty())
    return std::nullopt;
  std::erase_if(supplying, [&](const sparse_entry& each) { return waits[each.of]; });
  return none_or_enough(equation, std::move(waiting), std::move(supplying), 1);
}

/// A transition that gives back what it takes, as over a read arc, must still find the tokens
/// there.
[[nodiscard]] inline std::optional<refinement>
needs_what_it_reads(metered_equation& equation, const std::vector<sparse_row>& effects) {
  const petri_net& net = equation.net();
  std::optional<refinement> found;
  for (const transition_id t : transitions(net)) {
    if (!solution_fires(equation, t))
      continue;
    net.for_each_input(t, [&](place_id p, token_count weight) {
      if (found || weight < 2 || weight <= net.initial_tokens(p))
        return;
      equation.meter().spend(effects[index(p)].size());
      sparse_row supplying;
      double supplied = 0;
      for (const sparse_entry& each : effects[index(p)])
        if (each.factor > 0 && each.of != index(t)) {
          supplying.push_back(each);
          supplied += static_cast<double>(each.factor) * equation.solver().rough_value(each.of);
        }
      const token_count lacking = weight - net.initial_tokens(p);
      if (supplied < static_cast<double>(lacking) - 0.5 && lacking < simplex::endless)
        found = none_or_enough(equation, {{index(t), 1}}, std::move(supplying), lacking);
    });
  }
  return found;
}

/// Tokens and firings come whole. Places go first, as they are more often bounded.
[[nodiscard]] inline std::optional<refinement> needs_whole_numbers(metered_equation& equation) {
  const simplex& solver = equation.solver();
  const petri_net& net = equation.net();
  const auto count = static_cast<simplex::variable>(net.place_count() + net.transition_count());
  equation.meter().spend(count);
  std::optional<simplex::variable> fractional;
  for (simplex::variable v = count; v-- != 0;) {
    if (solver.is_whole(v))
      continue;
    if (solver.cannot_be_whole(v))
      return refinement{{constraint::shape::any}, false};
    fractional = fractional.value_or(v);
  }
  if (!fractional)
    return std::nullopt;
  const wide_int below = solver.floor_of(*fractional);
  return refinement{{constraint::shape::any,
                     {constraint::range(*fractional, 0, std::nullopt, below),
                      constraint::range(*fractional, 0, below + 1, std::nullopt)}},
                    false};
}

/// Sara's refinement, for counts that got stuck in a marking with some of them left: the places
/// that those wait for get more from the other transitions, or one of them fires less. Unlike the
/// others it may lose runs, so it proves nothing.
[[nodiscard]] inline std::optional<refinement>
needs_another_solution(metered_equation& equation, const std::vector<sparse_row>& effects,
                       const marking& stuck, const std::vector<token_count>& left) {
  const petri_net& net = equation.net();
  const simplex& solver = equation.solver();
  constraint ways{constraint::shape::any, {constraint{}}};
  sparse_row supplying;
  wide_int missing = simplex::endless;
  std::vector<bool> is_starved(net.place_count());
  for (const transition_id t : transitions(net)) {
    if (left[index(t)] == 0)
      continue;
    ways.parts.push_back(
        constraint::range(index(t), 0, std::nullopt, solver.floor_of(index(t)) - 1));
    net.for_each_input(t, [&](place_id p, token_count weight) {
      if (weight <= stuck[index(p)])
        return;
      missing = std::min<wide_int>(missing, weight - stuck[index(p)]);
      for (const sparse_entry& each : effects[index(p)])
        if (!is_starved[index(p)] && each.factor > 0 && left[each.of] == 0)
          supplying.push_back(each);
      is_starved[index(p)] = true;
    });
  }
  equation.meter().spend(net.transition_count() + 8 * supplying.size());
  if (ways.parts.size() == 1)
    return std::nullopt;
  const simplex::variable supplied = equation.sum_of(normalised(std::move(supplying)));
  ways.parts[0] = constraint::range(supplied, 0, solver.floor_of(supplied) + missing, std::nullopt);
  return refinement{std::move(ways), false};
}

} // namespace pnslice::detail

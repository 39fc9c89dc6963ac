// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/search/best_first_search.hpp>
#include <pnslice/linear/detail/metered_equation.hpp>
#include <pnslice/logic/analysis.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace pnslice::detail {

/// Whether the state equation rules out any run to the goal with fewer steps.
[[nodiscard]] inline bool needs_so_many_steps(const petri_net& net, const formula& goal,
                                              std::size_t steps, budget& meter) {
  constexpr std::uint64_t most_work = 20'000'000;
  allowance left{meter, most_work};
  auto equation = metered_equation::of(net, left);
  if (!equation)
    return false;
  sparse_row all;
  for (const transition_id t : transitions(net))
    all.push_back({index(t), 1});
  return equation->excludes(
      {constraint::shape::all,
       {equation->compile(goal),
        constraint::range(equation->sum_of(all), 0, std::nullopt, wide_int{steps} - 1)}});
}

/// Breadth first over stubborn sets, which keep a shortest run. Throws search_stopped.
[[nodiscard]] inline firing_sequence shortest_run(const petri_net& net, const formula& given,
                                                  const std::optional<firing_sequence>& known,
                                                  budget& meter) {
  const formula goal = over_places(net, given);
  if (known && (known->empty() || needs_so_many_steps(net, goal, known->size(), meter)))
    return *known;
  const compact_net compact(net, whole(net));
  const predicate wanted(compact, goal);
  best_first_search<> search(compact, wanted, true, meter);
  search.keep_to_breadth_first();
  if (std::optional<firing_sequence> found = search.run(budget::endless))
    return std::move(*found);
  throw search_stopped{{unknown::cause::disagreement, "a search finds no run for this verdict"}};
}

} // namespace pnslice::detail

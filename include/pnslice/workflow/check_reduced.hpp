// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/reduce/reduce.hpp>

#include <chrono>
#include <optional>
#include <utility>
#include <variant>

namespace pnslice {
namespace detail {

/// Rules fire whatever does no harm, which can be far more than the goal needs. So the run is cut
/// where it first meets the goal, as far as a moment's work finds that.
inline void cut_at_goal(const petri_net& net, const formula& goal, firing_sequence& run) {
  constexpr std::size_t most_work = std::size_t{1} << 22U;
  marking tokens = initial_marking(net);
  const auto truth_of = [&](const formula& atom) -> std::optional<bool> {
    if (atom.kind() != formula::op::compare)
      return std::nullopt;
    const auto held = [&](place_id p) { return value_range{tokens[index(p)], tokens[index(p)]}; };
    return range_of_sum(atom.terms(), held).compared(atom.how(), atom.constant());
  };
  for (std::size_t fired = 0; fired < std::min(run.size(), most_work / goal.size()); ++fired) {
    if (partial_truth(goal, truth_of).value_or(false))
      return run.resize(fired);
    fire(net, tokens, run[fired]);
  }
}

} // namespace detail

/// Reduces the net for the formula, in at most half of the time limit, and asks the checker about
/// what is left unless that decides it. The witness is the net's own, and is left out if
/// `reduction_map::witness` gives none.
template <checker Checker>
[[nodiscard]] answer<verdict> check_reduced(const Checker& tool, const petri_net& net,
                                            const formula& f, limits bounds = {},
                                            const reduce_options& options = {}) {
  const auto start = std::chrono::steady_clock::now();
  limits first_half = bounds;
  if (first_half.time)
    *first_half.time /= 2;
  const reduced_net small = reduce(net, f, std::move(first_half), options);

  verdict result{false, std::nullopt, "STRUCTURAL_REDUCTION"};
  if (small.verdict) {
    std::visit([&](auto value) { result.value = value; }, *small.verdict);
    if (fragment_of(f) == fragment::reachability &&
        detail::goal_of(f).holds_if_reached == std::get<bool>(result.value))
      result.witness.emplace();
  } else {
    if (bounds.time)
      *bounds.time -= std::chrono::steady_clock::now() - start;
    answer<verdict> found = tool.check(small.net, small.formula, bounds);
    if (!found.known())
      return found;
    result = std::move(found).value();
    result.culprits.clear();
    if (!small.uses.empty())
      result.techniques +=
          result.techniques.empty() ? "STRUCTURAL_REDUCTION" : " STRUCTURAL_REDUCTION";
  }
  if (result.witness)
    result.witness = small.origin.witness(net, *result.witness);
  if (result.witness && fragment_of(f) == fragment::reachability)
    detail::cut_at_goal(net, over_places(net, detail::goal_of(f).goal), *result.witness);
  return result;
}

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/slice/detail/support_graph.hpp>
#include <pnslice/slice/llorens.hpp>
#include <pnslice/slice/policy.hpp>

#include <cstdint>
#include <string_view>

namespace pnslice {

struct precise_slice : slice {
  /// The search proved that no smaller subnet meets the conditions.
  bool optimal = false;
};

namespace detail {
[[nodiscard]] PNSLICE_API precise_slice find_smallest(const support_graph& graph,
                                                      const limits& bounds,
                                                      std::uint64_t work_budget);
} // namespace detail

/// The fewest nodes of the llorens slice that are
/// 1. complete: no input is missing, nor a criterion place of the forward closure;
/// 2. refillable: where the llorens slice has a raiser for one of their places, so do they;
/// 3. reachable: a forward closure over them alone finds them all.
///
/// Places that only inhibit join once the search is over. The problem is NP-hard: at the budget or
/// a limit, the result still meets the conditions but is not marked optimal.
struct llorens_prec {
  static constexpr std::string_view name = "llorens_prec";
  static constexpr preservation preserves = preservation::nothing;

  /// In arcs visited, so that results repeat on every machine.
  std::uint64_t work_budget = 30'000'000;

  template <marked_net Net>
  [[nodiscard]] precise_slice operator()(slice_engine<Net>& engine, const criterion& wanted) const {
    const slice live = llorens{}(engine, wanted);
    // A place of the criterion can also be in `live` merely because it inhibits.
    const slice reached =
        engine.forward(detail::marked_among(engine.net(), live.places), live.transitions);
    const detail::support_graph graph(engine, live, wanted.places() & reached.places);

    const precise_slice found = detail::find_smallest(graph, engine.bounds(), work_budget);
    return {engine.with_guards(found), found.optimal};
  }
};

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/slice/detail/impl/llorens_prec.hpp>
#endif

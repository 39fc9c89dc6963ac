// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/explorations.hpp>
#include <pnslice/check/detail/jobs/formula_searches.hpp>

#include <cstdint>
#include <memory>
#include <string_view>

namespace pnslice::techniques {

/// Exhaustive search: best first over stubborn sets for a goal, depth first for CTL, and breadth
/// first for bounds and for what depends on the whole graph.
struct search {
  static constexpr std::string_view name = "search";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    using namespace detail;
    if (asked.goal() != nullptr)
      return asked.options().bloom_filter
                 ? nullptr
                 : std::make_unique<goal_search_job>(asked, meter,
                                                     with_stubborn_sets(asked, "EXPLICIT"));
    if (only_bound(asked) != nullptr)
      return std::make_unique<bound_search_job>(asked, meter);
    if (asked.only<formula>() != nullptr)
      return only_ctl(asked) != nullptr ? std::make_unique<ctl_job>(asked, meter) : nullptr;
    if (census::applies(asked))
      return std::make_unique<census_job>(asked, meter);
    if (asks_only(asked, examination::liveness))
      return std::make_unique<liveness_job>(asked, meter);
    if (is_state_space_figure(asked.questions()[0]))
      return std::make_unique<counting_job>(asked, meter);
    return is_behavioural(asked.questions()[0]) ? std::make_unique<behaviour_job>(asked, meter)
                                                : nullptr;
  }
};

} // namespace pnslice::techniques

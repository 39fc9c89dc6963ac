// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/formula_searches.hpp>
#include <pnslice/explore/detail/prune/orbits.hpp>

#include <memory>
#include <string_view>

namespace pnslice::techniques {

/// The search for a goal, with about one marking for all that the symmetries of the net, its
/// initial marking and the goal map to each other.
struct symmetry {
  static constexpr std::string_view name = "symmetry";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    using namespace detail;
    if (asked.goal() == nullptr)
      return nullptr;
    return std::make_unique<goal_search_job>(
        asked, meter, with_stubborn_sets(asked, "EXPLICIT SYMMETRIES"),
        std::make_unique<detail::symmetry::orbits>(compact(asked), *asked.goal(), meter));
  }
};

} // namespace pnslice::techniques

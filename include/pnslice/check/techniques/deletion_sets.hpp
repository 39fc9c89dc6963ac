// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/formula_searches.hpp>
#include <pnslice/explore/detail/prune/deletion_set.hpp>

#include <memory>
#include <string_view>

namespace pnslice::techniques {

/// The search for a goal, over stubborn sets from which no enabled transition can be left out.
struct deletion_sets {
  static constexpr std::string_view name = "deletion_sets";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    using namespace detail;
    if (asked.goal() == nullptr)
      return nullptr;
    return std::make_unique<goal_search_job>(
        asked, meter, "EXPLICIT STUBBORN_SETS DELETION",
        std::make_unique<deletion_set>(compact(asked), asked.shared<compiled_goal>(), meter));
  }
};

} // namespace pnslice::techniques

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/run_room.hpp>
#include <pnslice/check/detail/schedule/lane.hpp>
#include <pnslice/check/detail/splitting/splitting.hpp>
#include <pnslice/check/portfolio.hpp>
#include <pnslice/check/techniques/unfolding.hpp>

#include <algorithm>
#include <utility>
#include <vector>

// What a portfolio does alike for one question and for many.
namespace pnslice::detail {

/// The chosen techniques, and those without which they could not work.
struct toolkit {
  toolkit(const portfolio& tool, bool is_for_colours)
      : techniques(tool.techniques), options(tool.options) {
    if (is_for_colours) {
      const bool lacks_plain = std::ranges::all_of(techniques, &any_technique::takes_colours);
      if (std::ranges::none_of(techniques, &any_technique::takes_colours))
        techniques.emplace_back(techniques::unfolding{});
      for (const any_technique& each : builtin_techniques())
        if (lacks_plain && !each.takes_colours())
          techniques.push_back(each);
    }
    techniques.emplace_back(splitting{});
  }

  [[nodiscard]] search_options options_for(const lane& own) const {
    search_options seeded = options;
    seeded.seed += own.number;
    return seeded;
  }

  std::vector<any_technique> techniques;
  search_options options;
};

[[nodiscard]] inline verdict with_runs_as_asked(verdict found, const search_options& options) {
  return options.witnesses ? std::move(found) : without_runs(std::move(found));
}

} // namespace pnslice::detail

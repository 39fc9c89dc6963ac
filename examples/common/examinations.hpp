// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/core/detail/nearest_name.hpp>

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

namespace cli {

struct named_examination {
  std::string_view name;
  pnslice::examination question;
};

/// StateSpace stands for four questions.
[[nodiscard]] inline std::vector<named_examination> examinations_named(std::string_view name) {
  using enum pnslice::examination;
  if (name == "StateSpace")
    return {{"STATES", states},
            {"TRANSITIONS", transitions},
            {"MAX_TOKEN_IN_PLACE", max_token_in_place},
            {"MAX_TOKEN_PER_MARKING", max_token_per_marking}};
  constexpr auto names =
      std::to_array<std::string_view>({"ReachabilityDeadlock", "OneSafe", "QuasiLiveness",
                                       "Liveness", "StableMarking", "StateSpace"});
  constexpr std::array questions{reachability_deadlock, one_safe, quasi_liveness, liveness,
                                 stable_marking};
  const std::size_t position = pnslice::detail::position_of(name, names, "examination");
  return {{names.at(position), questions.at(position)}};
}

} // namespace cli

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace pnslice {

struct technique_statistics {
  std::string name;
  std::chrono::duration<double> time{};
  /// Roughly in arcs visited.
  std::uint64_t work = 0;
  std::uint64_t markings_visited = 0;
  std::uint64_t edges = 0;
};

/// What one problem cost, answered or not.
struct search_statistics {
  search_counts totals;
  /// Those that applied.
  std::vector<technique_statistics> techniques;
};

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>

#include <string>
#include <vector>

namespace pnslice {

struct reason {
  /// Such as "crit_a + crit_b + lock = 1 in every marking".
  std::string text;
  /// Those that it speaks of.
  std::vector<node_id> nodes{};
};

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/detail/sdg_walk.hpp>
#include <pnslice/slice/yu.hpp>

namespace pnslice::detail {

PNSLICE_API std::vector<std::uint8_t> reached_sets(const input_sets& sets,
                                                   std::vector<input_sets::node> fresh,
                                                   const follow_set& follow) {
  sdg_walk walk(sets);
  std::vector<std::uint8_t> reached(sets.size());
  const auto reach_fresh = [&] {
    for (const input_sets::node set : fresh)
      walk.reach(set);
    fresh.clear();
  };
  reach_fresh();
  walk.run([&](input_sets::node set) {
    reached[set] = 1;
    follow(set, fresh);
    reach_fresh();
  });
  return reached;
}

} // namespace pnslice::detail

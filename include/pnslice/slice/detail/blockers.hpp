// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/id_set.hpp>
#include <pnslice/graph/petri_net.hpp>

#include <cstdint>
#include <vector>

namespace pnslice::detail {

/// Those of `candidates` that might fire again and again while no other transition does. The others
/// each drain a place that, among the candidates, only those found finite before them can fill.
[[nodiscard]] inline transition_set possibly_endless(const petri_net& net,
                                                     const transition_set& candidates) {
  std::vector<std::uint32_t> fillers(net.place_count());
  std::vector<std::vector<place_id>> filled(net.transition_count());
  std::vector<place_id> drying;
  for (const place_id p : places(net)) {
    net.for_each_raiser(p, [&](transition_id t) {
      if (!candidates.contains(t))
        return;
      ++fillers[index(p)];
      filled[index(t)].push_back(p);
    });
    if (fillers[index(p)] == 0)
      drying.push_back(p);
  }
  std::vector<bool> is_finite(net.transition_count());
  while (!drying.empty()) {
    const place_id dry = drying.back();
    drying.pop_back();
    net.for_each_lowerer(dry, [&](transition_id t) {
      if (is_finite[index(t)])
        return;
      is_finite[index(t)] = true;
      for (const place_id p : filled[index(t)])
        if (--fillers[index(p)] == 0)
          drying.push_back(p);
    });
  }
  transition_set endless;
  for (const transition_id t : candidates)
    if (!is_finite[index(t)])
      endless.insert(t);
  return endless;
}

} // namespace pnslice::detail

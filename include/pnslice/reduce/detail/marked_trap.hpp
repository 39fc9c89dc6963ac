// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/reduce/reducible_net.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace pnslice::detail {

/// Narrows a set of places to the largest trap in it: each transition that takes from a trap also
/// gives to it, so one that is marked stays marked.
inline void narrow_to_trap(const reducible_net& net, std::vector<bool>& inside) {
  std::vector<std::uint32_t> outputs_inside(net.transition_count());
  std::vector<transition_id> leaking;
  net.for_each_transition([&](transition_id t) {
    net.spend(2 * net[t].arcs().size());
    net.for_each_output(t, [&](place_id p, token_count /*weight*/) {
      outputs_inside[index(t)] += inside[index(p)] ? 1U : 0U;
    });
    if (outputs_inside[index(t)] == 0)
      leaking.push_back(t);
  });
  for (std::size_t next = 0; next != leaking.size();) {
    net.for_each_input(leaking[next++], [&](place_id p, token_count /*weight*/) {
      if (!inside[index(p)])
        return;
      inside[index(p)] = false;
      net.for_each_producer(p, [&](transition_id t, token_count /*weight*/) {
        if (--outputs_inside[index(t)] == 0)
          leaking.push_back(t);
      });
    });
  }
}

/// A small, initially marked trap among the candidates. Empty if there is none.
[[nodiscard]] inline std::vector<place_id> marked_trap(const reducible_net& net,
                                                       std::vector<bool> candidates) {
  narrow_to_trap(net, candidates);
  std::vector<place_id> trap;
  std::vector<bool> chosen(net.place_count());
  const auto choose = [&](place_id p) {
    trap.push_back(p);
    chosen[index(p)] = true;
  };
  for (const place_id p : places(net))
    if (trap.empty() && candidates[index(p)] && net.initial_tokens(p) != 0)
      choose(p);
  for (std::size_t next = 0; next != trap.size();) {
    net.for_each_consumer(trap[next++], [&](transition_id t, token_count /*weight*/) {
      const auto output_in = [&](const std::vector<bool>& set) {
        return std::ranges::find_if(net[t].arcs(), [&](const place_arcs& each) {
          return each.gives != 0 && set[index(each.place)];
        });
      };
      if (output_in(chosen) == net[t].arcs().end())
        choose(output_in(candidates)->place);
    });
  }
  return trap;
}

} // namespace pnslice::detail

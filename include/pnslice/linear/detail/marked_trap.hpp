// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// Counts work, and says whether to go on.
template <class Meter>
concept work_allowance = requires(Meter& meter, std::uint64_t work) {
  { meter.spend(work) } -> std::same_as<bool>;
};

/// A net under reduction keeps the numbers of the nodes that it has lost.
template <class Net, dense_id Id>
[[nodiscard]] bool is_present(const Net& net, Id node) {
  if constexpr (requires { net.contains(node); })
    return net.contains(node);
  else
    return true;
}

/// Narrows a set of places to the largest trap in it: each transition that takes from a trap also
/// gives to it, so one that is marked stays marked.
template <net_structure Net>
void narrow_to_trap(const Net& net, std::vector<bool>& inside, work_allowance auto& meter) {
  std::vector<std::uint32_t> outputs_inside(net.transition_count());
  std::vector<transition_id> leaking;
  std::uint64_t arcs = 0;
  for (const transition_id t : transitions(net)) {
    net.for_each_output(t, [&](place_id p, token_count /*weight*/) {
      outputs_inside[index(t)] += inside[index(p)] ? 1U : 0U;
      ++arcs;
    });
    if (outputs_inside[index(t)] == 0)
      leaking.push_back(t);
  }
  meter.spend(4 * arcs);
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
template <marked_net Net>
[[nodiscard]] std::vector<place_id> marked_trap(const Net& net, std::vector<bool> candidates,
                                                work_allowance auto& meter) {
  narrow_to_trap(net, candidates, meter);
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
      std::optional<place_id> first;
      bool gives_back = false;
      net.for_each_output(t, [&](place_id p, token_count /*weight*/) {
        gives_back = gives_back || chosen[index(p)];
        if (!first && candidates[index(p)])
          first = p;
      });
      if (!gives_back)
        choose(*first);
    });
  }
  return trap;
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/firing.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// What may ever fire from a marking, if a place that is raised once can hold any number of tokens.
/// The empty places that are never raised form a siphon.
struct supply {
  std::vector<bool> may_fire;
  std::vector<bool> may_rise;

  /// Only transitions with `is_allowed` fire. Inhibitor arcs are ignored.
  template <net_structure Net, std::predicate<transition_id> Allowed>
  supply(const Net& net, const marking& tokens, Allowed is_allowed)
      : may_fire(net.transition_count()), may_rise(net.place_count()) {
    std::vector<std::uint32_t> lacking(net.transition_count());
    std::vector<transition_id> ready;
    const auto consider = [&](transition_id t) {
      if (lacking[index(t)] == 0 && is_allowed(t))
        ready.push_back(t);
    };
    for (const transition_id t : transitions(net)) {
      net.for_each_input(t, [&](place_id p, token_count weight) {
        lacking[index(t)] += weight > tokens[index(p)] ? 1U : 0U;
      });
      consider(t);
    }
    std::vector<token_count> taken(net.place_count());
    while (!ready.empty()) {
      const transition_id t = ready.back();
      ready.pop_back();
      may_fire[index(t)] = true;
      net.for_each_input(t, [&](place_id p, token_count weight) { taken[index(p)] = weight; });
      net.for_each_output(t, [&](place_id p, token_count given) {
        if (given <= taken[index(p)] || may_rise[index(p)])
          return;
        may_rise[index(p)] = true;
        net.for_each_consumer(p, [&](transition_id waiting, token_count weight) {
          if (weight > tokens[index(p)]) {
            --lacking[index(waiting)];
            consider(waiting);
          }
        });
      });
      net.for_each_input(t, [&](place_id p, token_count /*weight*/) { taken[index(p)] = 0; });
    }
  }

  template <net_structure Net>
  supply(const Net& net, const marking& tokens)
      : supply(net, tokens, [](transition_id /*t*/) { return true; }) {}

  /// An input that is sure to block the transition for ever.
  template <net_structure Net>
  [[nodiscard]] std::optional<place_id> starved_input(const Net& net, const marking& tokens,
                                                      transition_id t) const {
    std::optional<place_id> found;
    net.for_each_input(t, [&](place_id p, token_count weight) {
      if (!found && !may_rise[index(p)] && weight > tokens[index(p)])
        found = p;
    });
    return found;
  }
};

} // namespace pnslice::detail

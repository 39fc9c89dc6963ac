// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/net_prefix.hpp>
#include <pnslice/explore/detail/prefix/prefix_builder.hpp>
#include <pnslice/graph/net_builder.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

namespace pnslice {

PNSLICE_API answer<net_prefix> complete_prefix(const petri_net& net, const limits& bounds) {
  using namespace detail::unfolded;
  return detail::within_limits([&] {
    budget meter(bounds);
    const detail::compact_net compact(net, whole(net));
    prefix_builder unfolding(compact, meter);
    if (unfolding.run(budget::endless) && unfolding.overflow())
      throw search_stopped{not_safe(net, *unfolding.overflow())};
    const occurrence_net& prefix = unfolding.prefix();
    const auto name_of = [&](auto node) {
      return std::string(net.info(node).name.empty() ? net.id(node) : net.info(node).name);
    };
    net_builder builder;
    transition_set cutoffs;
    for (std::size_t c = 0; c < prefix.conditions.size(); ++c) {
      const occurrence_net::condition& each = prefix.conditions[c];
      const std::string name = (each.place < net.place_count() ? "" : "not ") +
                               name_of(place_id{prefix.net.origins[each.place]});
      builder.add_place({'c' + std::to_string(c), name}, each.producer == none ? 1 : 0);
    }
    for (std::uint32_t e = 0; e < prefix.events.size(); ++e) {
      const transition_id t = builder.add_transition(
          {'e' + std::to_string(e), name_of(transition_id{prefix.rule_of(e).transition})});
      for (std::size_t i = 0; i < prefix.events[e].guards.size(); ++i) {
        const place_id guard{prefix.events[e].guards[i]};
        i < prefix.taken_by(e).size() ? builder.add_arc(guard, t) : builder.add_read_arc(guard, t);
      }
      for (const std::uint32_t c : prefix.given_by(e))
        builder.add_arc(t, place_id{c});
      if (prefix.events[e].is_cutoff)
        cutoffs.insert(t);
    }
    return net_prefix{std::move(builder).build(), std::move(cutoffs)};
  });
}

} // namespace pnslice

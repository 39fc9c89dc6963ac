// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/features.hpp>
#include <pnslice/graph/slice.hpp>

#include <cstddef>
#include <limits>
#include <vector>

namespace pnslice {

/// The nodes within `depth` arcs of the centre, whichever way those point. Reset arcs and watches
/// count as arcs. Only the `most` nearest nodes are taken.
[[nodiscard]] inline slice
neighbourhood(const petri_net& net, node_id centre, std::size_t depth,
              const net_features& features = {},
              std::size_t most = std::numeric_limits<std::size_t>::max()) {
  using vertex = petri_net::vertex_descriptor;
  detail::require_nodes_of(net, centre.is_place() ? slice{{centre.place()}, {}}
                                                  : slice{{}, {centre.transition()}});
  std::vector<std::vector<vertex>> linked(num_vertices(net));
  for (const auto* links : {&features.resets, &features.watches})
    for (const node_link& link : *links) {
      linked.at(net.vertex_of(link.place)).push_back(net.vertex_of(link.transition));
      linked.at(net.vertex_of(link.transition)).push_back(net.vertex_of(link.place));
    }

  std::vector<bool> is_found(num_vertices(net));
  std::vector<vertex> found;
  const auto add = [&](vertex v) {
    if (is_found[v] || found.size() == most)
      return;
    is_found[v] = true;
    found.push_back(v);
  };
  add(centre.is_place() ? net.vertex_of(centre.place()) : net.vertex_of(centre.transition()));
  for (std::size_t next = 0; depth != 0 && next != found.size(); --depth)
    for (const std::size_t round_end = found.size(); next != round_end; ++next) {
      const vertex v = found[next];
      for (auto [edge, end] = in_edges(v, net); edge != end; ++edge)
        add(source(*edge, net));
      for (auto [edge, end] = out_edges(v, net); edge != end; ++edge)
        add(target(*edge, net));
      for (const vertex other : linked[v])
        add(other);
    }

  slice near;
  for (const place_id p : places(net))
    if (is_found[net.vertex_of(p)])
      near.places.insert(p);
  for (const transition_id t : transitions(net))
    if (is_found[net.vertex_of(t)])
      near.transitions.insert(t);
  return near;
}

} // namespace pnslice

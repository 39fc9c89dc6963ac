// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/error.hpp>
#include <pnslice/core/id_set.hpp>

#include <cstddef>

namespace pnslice {

/// A set of nodes. It stands for the subnet in which they keep their tokens and the arcs that join
/// them.
struct slice {
  place_set places;
  transition_set transitions;

  [[nodiscard]] std::size_t size() const noexcept { return places.size() + transitions.size(); }
  [[nodiscard]] bool empty() const noexcept { return places.empty() && transitions.empty(); }
  [[nodiscard]] bool contains(node_id node) const noexcept {
    return node.is_place() ? places.contains(node.place())
                           : transitions.contains(node.transition());
  }
  [[nodiscard]] bool is_subset_of(const slice& other) const noexcept {
    return places.is_subset_of(other.places) && transitions.is_subset_of(other.transitions);
  }

  friend slice operator|(const slice& a, const slice& b) {
    return {a.places | b.places, a.transitions | b.transitions};
  }
  friend slice operator&(const slice& a, const slice& b) {
    return {a.places & b.places, a.transitions & b.transitions};
  }
  friend bool operator==(const slice&, const slice&) = default;
};

/// Every node of the net.
template <transition_arcs Net>
[[nodiscard]] slice whole(const Net& net) {
  slice all;
  for (const place_id p : places(net))
    all.places.insert(p);
  for (const transition_id t : transitions(net))
    all.transitions.insert(t);
  return all;
}

/// The share of the net's nodes that the slice removes, from 0 to 1.
template <transition_arcs Net>
[[nodiscard]] double share_removed(const Net& net, const slice& kept) {
  const std::size_t nodes = net.place_count() + net.transition_count();
  return nodes == 0 ? 0.0 : static_cast<double>(nodes - kept.size()) / static_cast<double>(nodes);
}

namespace detail {

template <transition_arcs Net>
void require_nodes_of(const Net& net, const slice& nodes) {
  if (!id_set_access::all_below(nodes.places, net.place_count()) ||
      !id_set_access::all_below(nodes.transitions, net.transition_count()))
    throw input_error("the slice has a node that is not in this net");
}

} // namespace detail
} // namespace pnslice

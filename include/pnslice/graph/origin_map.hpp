// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>
#include <pnslice/graph/slice.hpp>

#include <vector>

namespace pnslice {

/// Says which node of an original net each node of a derived net stands for.
struct origin_map {
  /// By the index of the derived node.
  std::vector<place_id> places;
  std::vector<transition_id> transitions;

  [[nodiscard]] place_id operator()(place_id p) const { return places.at(index(p)); }
  [[nodiscard]] transition_id operator()(transition_id t) const { return transitions.at(index(t)); }
  [[nodiscard]] firing_sequence operator()(const firing_sequence& steps) const {
    return map_all(steps);
  }
  [[nodiscard]] slice operator()(const slice& nodes) const {
    return {place_set(map_all(nodes.places)), transition_set(map_all(nodes.transitions))};
  }

  /// The map from a net derived from ours straight to our original.
  [[nodiscard]] origin_map operator()(const origin_map& inner) const {
    return {map_all(inner.places), map_all(inner.transitions)};
  }

  friend bool operator==(const origin_map&, const origin_map&) = default;

private:
  template <class Ids>
  [[nodiscard]] std::vector<typename Ids::value_type> map_all(const Ids& ids) const {
    std::vector<typename Ids::value_type> mapped;
    mapped.reserve(ids.size());
    for (const auto id : ids)
      mapped.push_back((*this)(id));
    return mapped;
  }
};

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/property_map/property_map.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace pnslice::detail {

/// Translates between a graph's vertices and dense place and transition ids.
template <class Graph, class KindMap>
class vertex_numbering {
  using vertex = typename boost::graph_traits<Graph>::vertex_descriptor;

public:
  vertex_numbering(const Graph& graph, const KindMap& kinds)
      : indices_(get(boost::vertex_index, graph)) {
    for (auto [at, end] = vertices(graph); at != end; ++at) {
      auto& same_kind = node_kind{get(kinds, *at)} == node_kind::place ? places_ : transitions_;
      if (index_of(*at) >= numbers_.size())
        numbers_.resize(index_of(*at) + 1);
      numbers_[index_of(*at)] = static_cast<std::uint32_t>(same_kind.size());
      same_kind.push_back(*at);
    }
  }

  [[nodiscard]] std::size_t place_count() const noexcept { return places_.size(); }
  [[nodiscard]] std::size_t transition_count() const noexcept { return transitions_.size(); }
  [[nodiscard]] vertex vertex_of(place_id p) const { return places_[index(p)]; }
  [[nodiscard]] vertex vertex_of(transition_id t) const { return transitions_[index(t)]; }
  [[nodiscard]] place_id place_of(vertex v) const { return place_id{numbers_[index_of(v)]}; }
  [[nodiscard]] transition_id transition_of(vertex v) const {
    return transition_id{numbers_[index_of(v)]};
  }
  [[nodiscard]] std::size_t index_of(vertex v) const {
    return static_cast<std::size_t>(get(indices_, v));
  }

private:
  typename boost::property_map<Graph, boost::vertex_index_t>::const_type indices_;
  std::vector<vertex> places_;
  std::vector<vertex> transitions_;
  std::vector<std::uint32_t> numbers_;
};

/// The kind map of a graph that numbers its places first.
struct places_first {
  using key_type = std::uint32_t;
  using value_type = node_kind;
  using reference = node_kind;
  using category = boost::readable_property_map_tag;

  std::uint32_t places = 0;
  std::uint32_t transitions = 0;

  friend node_kind get(places_first map, key_type v) noexcept {
    return v < map.places ? node_kind::place : node_kind::transition;
  }
};

/// Such a graph needs no tables.
template <class Graph>
class vertex_numbering<Graph, places_first> {
public:
  vertex_numbering(const Graph& /*graph*/, places_first counts) noexcept : counts_(counts) {}

  [[nodiscard]] std::size_t place_count() const noexcept { return counts_.places; }
  [[nodiscard]] std::size_t transition_count() const noexcept { return counts_.transitions; }
  [[nodiscard]] std::uint32_t vertex_of(place_id p) const noexcept { return index(p); }
  [[nodiscard]] std::uint32_t vertex_of(transition_id t) const noexcept {
    return counts_.places + index(t);
  }
  [[nodiscard]] place_id place_of(std::uint32_t v) const noexcept { return place_id{v}; }
  [[nodiscard]] transition_id transition_of(std::uint32_t v) const noexcept {
    return transition_id{v - counts_.places};
  }
  [[nodiscard]] std::size_t index_of(std::uint32_t v) const noexcept { return v; }

private:
  places_first counts_;
};

} // namespace pnslice::detail

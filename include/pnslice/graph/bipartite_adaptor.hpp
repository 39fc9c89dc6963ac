// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/error.hpp>
#include <pnslice/graph/detail/check_arcs.hpp>
#include <pnslice/graph/detail/vertex_numbering.hpp>

#include <boost/graph/graph_traits.hpp>
#include <boost/property_map/property_map.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace pnslice {
namespace detail {

/// A Boost.Graph graph that lists its vertices, and the edges into and out of each.
template <class Graph>
concept bidirectional_graph =
    requires(const Graph& graph, typename boost::graph_traits<Graph>::vertex_descriptor vertex) {
  vertices(graph);
  out_edges(vertex, graph);
  in_edges(vertex, graph);
  requires std::convertible_to<typename boost::graph_traits<Graph>::directed_category,
                               boost::directed_tag>;
};

template <class Map, class Value>
concept property_map_of =
    std::convertible_to<typename boost::property_traits<Map>::value_type, Value>;

template <class Map>
concept integer_property_map =
    std::integral<std::remove_cv_t<typename boost::property_traits<Map>::value_type>>;

using no_inhibitors = boost::static_property_map<bool>;

/// Vouches for a graph, so that adapting it is free.
struct prechecked {
  bool has_inhibitors;
};

} // namespace detail

/// Presents a Boost.Graph graph as a `marked_net`, without copying its edges.
///
/// KindMap gives each vertex its node_kind, WeightMap each edge its weight, MarkingMap each place
/// its tokens, and InhibitorMap says which edges from a place are inhibitor arcs. The graph needs a
/// vertex_index property, and must outlive the adaptor unchanged. Places and transitions are
/// numbered in the order of `vertices(graph)`.
template <detail::bidirectional_graph Graph, detail::property_map_of<node_kind> KindMap,
          detail::integer_property_map WeightMap, detail::integer_property_map MarkingMap,
          detail::property_map_of<bool> InhibitorMap = detail::no_inhibitors>
class bipartite_adaptor {
public:
  using vertex = typename boost::graph_traits<Graph>::vertex_descriptor;

  /// Checks the graph once. Throws input_error for an edge between nodes of one kind, a weight
  /// below 1, a negative marking, parallel edges, or an inhibitor arc that leaves a transition.
  bipartite_adaptor(const Graph& graph, KindMap kinds, WeightMap weights, MarkingMap tokens,
                    InhibitorMap inhibitors = InhibitorMap(false))
      : bipartite_adaptor(graph, kinds, weights, tokens, inhibitors, {.has_inhibitors = false}) {
    for (auto [at, end] = vertices(graph); at != end; ++at)
      check_vertex(*at, kinds);
    detail::check_arcs(*this);
  }

  bipartite_adaptor(const Graph& graph, KindMap kinds, WeightMap weights, MarkingMap tokens,
                    InhibitorMap inhibitors, detail::prechecked facts)
      : graph_(&graph), numbering_(graph, kinds), weights_(weights), tokens_(tokens),
        inhibitors_(inhibitors), has_inhibitors_(facts.has_inhibitors) {}

  template <class... Maps>
  bipartite_adaptor(const Graph&&, Maps...) = delete;

  [[nodiscard]] std::size_t place_count() const noexcept { return numbering_.place_count(); }
  [[nodiscard]] std::size_t transition_count() const noexcept {
    return numbering_.transition_count();
  }

  template <dense_id Id>
  [[nodiscard]] vertex vertex_of(Id node) const {
    return numbering_.vertex_of(node);
  }
  /// Requires a vertex of that kind.
  [[nodiscard]] place_id place_of(vertex v) const { return numbering_.place_of(v); }
  [[nodiscard]] transition_id transition_of(vertex v) const { return numbering_.transition_of(v); }

  [[nodiscard]] token_count initial_tokens(place_id p) const {
    return static_cast<token_count>(get(tokens_, vertex_of(p)));
  }

  void for_each_input(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    for_each_normal(in_edges(vertex_of(t), *graph_), [&](const auto& edge) {
      visit(place_of(source(edge, *graph_)), weight(edge));
    });
  }

  void for_each_output(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    for (auto [at, end] = out_edges(vertex_of(t), *graph_); at != end; ++at)
      visit(place_of(target(*at, *graph_)), weight(*at));
  }

  void for_each_inhibitor(transition_id t,
                          std::invocable<place_id, token_count> auto&& visit) const {
    if (!has_inhibitors())
      return;
    for (auto [at, end] = in_edges(vertex_of(t), *graph_); at != end; ++at)
      if (get(inhibitors_, *at))
        visit(place_of(source(*at, *graph_)), weight(*at));
  }

  void for_each_producer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    for (auto [at, end] = in_edges(vertex_of(p), *graph_); at != end; ++at)
      visit(transition_of(source(*at, *graph_)), weight(*at));
  }

  void for_each_consumer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    for_each_normal(out_edges(vertex_of(p), *graph_), [&](const auto& edge) {
      visit(transition_of(target(edge, *graph_)), weight(edge));
    });
  }

private:
  using edge_descriptor = typename boost::graph_traits<Graph>::edge_descriptor;

  [[nodiscard]] bool has_inhibitors() const noexcept { return has_inhibitors_; }

  [[nodiscard]] token_count weight(const edge_descriptor& edge) const {
    return static_cast<token_count>(get(weights_, edge));
  }

  template <class Iterator, class Visit>
  void for_each_normal(std::pair<Iterator, Iterator> edges, Visit visit) const {
    const bool all_normal = !has_inhibitors();
    for (; edges.first != edges.second; ++edges.first)
      if (all_normal || !get(inhibitors_, *edges.first))
        visit(*edges.first);
  }

  void check_vertex(vertex v, const KindMap& kinds) {
    const node_kind kind = get(kinds, v);
    const auto fail = [&](const char* cause) {
      throw input_error("vertex " + std::to_string(numbering_.index_of(v)) + ' ' + cause);
    };
    if (kind == node_kind::place && std::cmp_less(+get(tokens_, v), 0))
      fail("has a negative marking");
    for (auto [at, end] = out_edges(v, *graph_); at != end; ++at) {
      if (node_kind{get(kinds, target(*at, *graph_))} == kind)
        fail("has an edge to a node of its own kind");
      if (std::cmp_less(+get(weights_, *at), 1))
        fail("has an edge whose weight is less than 1");
      if (!get(inhibitors_, *at))
        continue;
      if (kind == node_kind::transition)
        fail("is a transition, but an inhibitor arc leaves it");
      has_inhibitors_ = true;
    }
  }

  const Graph* graph_;
  detail::vertex_numbering<Graph, KindMap> numbering_;
  WeightMap weights_;
  MarkingMap tokens_;
  InhibitorMap inhibitors_;
  bool has_inhibitors_;
};

} // namespace pnslice

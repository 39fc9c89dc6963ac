// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/graph/subnet_view.hpp>

#include <boost/iterator/filter_iterator.hpp>
#include <boost/iterator/transform_iterator.hpp>

#include <cstdint>
#include <iterator>
#include <optional>
#include <utility>

namespace pnslice {

/// A view of a slice of a `petri_net` that is also a bidirectional Boost.Graph graph. Unlike
/// boost::filtered_graph, it numbers its vertices without gaps: the places, then the transitions.
/// Its edges go to the net's weight() and is_inhibitor() as they are.
class subnet_graph : public subnet_view<petri_net>, public detail::numbered_graph_types {
  struct is_kept {
    const subnet_graph* view = nullptr;
    bool operator()(const edge_descriptor& edge) const noexcept {
      return view->kept(edge.from) && view->kept(edge.to);
    }
  };
  struct renumbered {
    const subnet_graph* view = nullptr;
    edge_descriptor operator()(const edge_descriptor& edge) const noexcept {
      return {*view->kept(edge.from), *view->kept(edge.to), edge.number};
    }
  };
  struct as_target {
    vertex_descriptor operator()(const edge_descriptor& edge) const noexcept { return edge.to; }
  };
  template <class Iterator>
  using kept_edges =
      boost::transform_iterator<renumbered, boost::filter_iterator<is_kept, Iterator>>;

public:
  using out_edge_iterator = kept_edges<petri_net::out_edge_iterator>;
  using in_edge_iterator = kept_edges<petri_net::in_edge_iterator>;
  using edge_iterator = kept_edges<petri_net::edge_iterator>;
  using adjacency_iterator = boost::transform_iterator<as_target, out_edge_iterator>;
  using traversal_category = petri_net::traversal_category;

  using subnet_view::subnet_view;

  [[nodiscard]] vertex_descriptor vertex_of(place_id p) const noexcept {
    return numbering().vertex_of(p);
  }
  [[nodiscard]] vertex_descriptor vertex_of(transition_id t) const noexcept {
    return numbering().vertex_of(t);
  }
  /// A node of the view; origin() leads on to the net.
  [[nodiscard]] node_id node_of(vertex_descriptor v) const noexcept {
    return v < place_count() ? node_id(numbering().place_of(v))
                             : node_id(numbering().transition_of(v));
  }

  friend std::uint32_t num_vertices(const subnet_graph& g) noexcept {
    return static_cast<std::uint32_t>(g.place_count() + g.transition_count());
  }
  friend std::pair<vertex_iterator, vertex_iterator> vertices(const subnet_graph& g) {
    return {vertex_iterator(0), vertex_iterator(num_vertices(g))};
  }
  friend std::pair<edge_iterator, edge_iterator> edges(const subnet_graph& g) {
    return g.filtered(edges(g.original()));
  }
  friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(vertex_descriptor v,
                                                                   const subnet_graph& g) {
    return g.filtered(out_edges(g.original_vertex(v), g.original()));
  }
  friend std::pair<in_edge_iterator, in_edge_iterator> in_edges(vertex_descriptor v,
                                                                const subnet_graph& g) {
    return g.filtered(in_edges(g.original_vertex(v), g.original()));
  }
  friend std::pair<adjacency_iterator, adjacency_iterator>
  adjacent_vertices(vertex_descriptor v, const subnet_graph& g) {
    const auto [first, last] = out_edges(v, g);
    return {adjacency_iterator(first), adjacency_iterator(last)};
  }
  friend std::uint32_t num_edges(const subnet_graph& g) { return count(edges(g)); }
  friend std::uint32_t out_degree(vertex_descriptor v, const subnet_graph& g) {
    return count(out_edges(v, g));
  }
  friend std::uint32_t in_degree(vertex_descriptor v, const subnet_graph& g) {
    return count(in_edges(v, g));
  }
  friend std::uint32_t degree(vertex_descriptor v, const subnet_graph& g) {
    return in_degree(v, g) + out_degree(v, g);
  }

private:
  [[nodiscard]] detail::vertex_numbering<subnet_graph, detail::places_first>
  numbering() const noexcept {
    return {*this,
            {static_cast<std::uint32_t>(place_count()),
             static_cast<std::uint32_t>(transition_count())}};
  }

  [[nodiscard]] std::optional<vertex_descriptor> kept(vertex_descriptor original_v) const noexcept {
    const auto vertex_if = [&](auto node) {
      return node ? std::optional(vertex_of(*node)) : std::nullopt;
    };
    const node_id node = original().node_of(original_v);
    return node.is_place() ? vertex_if(from_original(node.place()))
                           : vertex_if(from_original(node.transition()));
  }

  [[nodiscard]] vertex_descriptor original_vertex(vertex_descriptor v) const {
    const node_id node = node_of(v);
    return node.is_place() ? original().vertex_of(origin()(node.place()))
                           : original().vertex_of(origin()(node.transition()));
  }

  template <class Iterator>
  [[nodiscard]] std::pair<kept_edges<Iterator>, kept_edges<Iterator>>
  filtered(std::pair<Iterator, Iterator> all) const {
    const auto from = [&](Iterator at) {
      return kept_edges<Iterator>({is_kept{this}, at, all.second}, renumbered{this});
    };
    return {from(all.first), from(all.second)};
  }

  template <class Iterator>
  static std::uint32_t count(std::pair<Iterator, Iterator> range) {
    return static_cast<std::uint32_t>(std::distance(range.first, range.second));
  }
};

} // namespace pnslice

template <>
struct boost::property_map<pnslice::subnet_graph, boost::vertex_index_t>
    : pnslice::detail::provides_map<pnslice::subnet_graph::vertex_index_map> {};

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/jagged_array.hpp>

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/transform_iterator.hpp>
#include <boost/property_map/property_map.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

struct flat_edge {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint32_t number = 0;

  friend bool operator==(const flat_edge&, const flat_edge&) = default;
};

/// A readable property map from an edge to its number, or to that item of an array.
template <class Value>
struct edge_array_map {
  using key_type = flat_edge;
  using value_type = Value;
  using reference = Value;
  using category = boost::readable_property_map_tag;

  const Value* values = nullptr;

  friend Value get(edge_array_map map, const flat_edge& edge) noexcept {
    return map.values[edge.number];
  }
};

struct edge_number_map {
  using key_type = flat_edge;
  using value_type = std::uint32_t;
  using reference = std::uint32_t;
  using category = boost::readable_property_map_tag;

  friend std::uint32_t get(edge_number_map /*map*/, const flat_edge& edge) noexcept {
    return edge.number;
  }
};

/// What Boost.Graph asks of every graph whose vertices are 32-bit numbers from 0.
struct numbered_graph_types {
  using vertex_descriptor = std::uint32_t;
  using edge_descriptor = flat_edge;
  using vertex_iterator = boost::counting_iterator<std::uint32_t>;
  using vertices_size_type = std::uint32_t;
  using edges_size_type = std::uint32_t;
  using degree_size_type = std::uint32_t;
  using directed_category = boost::bidirectional_tag;
  using edge_parallel_category = boost::allow_parallel_edge_tag;
  using vertex_index_map = boost::typed_identity_property_map<std::uint32_t>;

  static constexpr vertex_descriptor null_vertex() noexcept { return ~vertex_descriptor{0}; }

  friend std::uint32_t source(const flat_edge& edge,
                              const numbered_graph_types& /*graph*/) noexcept {
    return edge.from;
  }
  friend std::uint32_t target(const flat_edge& edge,
                              const numbered_graph_types& /*graph*/) noexcept {
    return edge.to;
  }
  friend vertex_index_map get(boost::vertex_index_t /*tag*/,
                              const numbered_graph_types& /*graph*/) noexcept {
    return {};
  }
  friend std::uint32_t get(boost::vertex_index_t /*tag*/, const numbered_graph_types& /*graph*/,
                           std::uint32_t v) noexcept {
    return v;
  }
};

/// The base of each boost::property_map specialisation.
template <class Map>
struct provides_map {
  using type = Map;
  using const_type = Map;
};

/// An immutable bidirectional Boost.Graph graph in flat arrays. It replaces
/// compressed_sparse_row_graph, whose header alone would take most of our compile-time allowance.
class flat_graph : public numbered_graph_types {
public:
  struct edge_ends {
    std::uint32_t from;
    std::uint32_t to;
  };

private:
  struct half_edge {
    std::uint32_t neighbour;
    std::uint32_t number;
  };
  struct as_out_edge {
    std::uint32_t from = 0;
    flat_edge operator()(const half_edge& half) const noexcept {
      return {from, half.neighbour, half.number};
    }
  };
  struct as_in_edge {
    std::uint32_t to = 0;
    flat_edge operator()(const half_edge& half) const noexcept {
      return {half.neighbour, to, half.number};
    }
  };
  struct as_neighbour {
    std::uint32_t operator()(const half_edge& half) const noexcept { return half.neighbour; }
  };
  struct as_listed_edge {
    const edge_ends* first = nullptr;
    flat_edge operator()(const edge_ends& ends) const noexcept {
      return {ends.from, ends.to, static_cast<std::uint32_t>(&ends - first)};
    }
  };

public:
  using out_edge_iterator = boost::transform_iterator<as_out_edge, const half_edge*>;
  using in_edge_iterator = boost::transform_iterator<as_in_edge, const half_edge*>;
  using adjacency_iterator = boost::transform_iterator<as_neighbour, const half_edge*>;
  using edge_iterator = boost::transform_iterator<as_listed_edge, const edge_ends*>;
  struct traversal_category : boost::bidirectional_graph_tag,
                              boost::adjacency_graph_tag,
                              boost::vertex_list_graph_tag,
                              boost::edge_list_graph_tag {};

  flat_graph() = default;

  /// An edge's number is its position in `edges`; each vertex lists its edges in that order.
  flat_graph(std::size_t vertex_count, std::vector<edge_ends> edges)
      : edges_(std::move(edges)), out_(group_by(vertex_count, &edge_ends::from, &edge_ends::to)),
        in_(group_by(vertex_count, &edge_ends::to, &edge_ends::from)) {}

  friend std::uint32_t num_vertices(const flat_graph& g) noexcept {
    return static_cast<std::uint32_t>(g.out_.rows());
  }
  friend std::uint32_t num_edges(const flat_graph& g) noexcept {
    return static_cast<std::uint32_t>(g.edges_.size());
  }
  friend std::pair<vertex_iterator, vertex_iterator> vertices(const flat_graph& g) {
    return {vertex_iterator(0), vertex_iterator(num_vertices(g))};
  }
  friend std::pair<edge_iterator, edge_iterator> edges(const flat_graph& g) {
    return transformed<edge_iterator>(std::span(g.edges_), as_listed_edge{g.edges_.data()});
  }
  friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(std::uint32_t v,
                                                                   const flat_graph& g) {
    return transformed<out_edge_iterator>(g.out_[v], as_out_edge{v});
  }
  friend std::pair<in_edge_iterator, in_edge_iterator> in_edges(std::uint32_t v,
                                                                const flat_graph& g) {
    return transformed<in_edge_iterator>(g.in_[v], as_in_edge{v});
  }
  friend std::pair<adjacency_iterator, adjacency_iterator> adjacent_vertices(std::uint32_t v,
                                                                             const flat_graph& g) {
    return transformed<adjacency_iterator>(g.out_[v], as_neighbour{});
  }
  friend std::uint32_t out_degree(std::uint32_t v, const flat_graph& g) noexcept {
    return static_cast<std::uint32_t>(g.out_[v].size());
  }
  friend std::uint32_t in_degree(std::uint32_t v, const flat_graph& g) noexcept {
    return static_cast<std::uint32_t>(g.in_[v].size());
  }
  friend std::uint32_t degree(std::uint32_t v, const flat_graph& g) noexcept {
    return in_degree(v, g) + out_degree(v, g);
  }
  friend edge_number_map get(boost::edge_index_t /*tag*/, const flat_graph& /*graph*/) noexcept {
    return {};
  }

private:
  template <class Iterator, class Item, class Function>
  static std::pair<Iterator, Iterator> transformed(std::span<const Item> items, Function function) {
    return {Iterator(items.data(), function), Iterator(items.data() + items.size(), function)};
  }

  [[nodiscard]] jagged_array<half_edge> group_by(std::size_t vertex_count,
                                                 std::uint32_t edge_ends::*near,
                                                 std::uint32_t edge_ends::*far) const {
    return jagged_array<half_edge>::grouped(vertex_count, [&](auto emit) {
      for (std::uint32_t number = 0; number < edges_.size(); ++number)
        emit(edges_[number].*near, {edges_[number].*far, number});
    });
  }

  std::vector<edge_ends> edges_;
  jagged_array<half_edge> out_;
  jagged_array<half_edge> in_;
};

} // namespace pnslice::detail

template <>
struct boost::property_map<pnslice::detail::flat_graph, boost::vertex_index_t>
    : pnslice::detail::provides_map<pnslice::detail::flat_graph::vertex_index_map> {};

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/graph/bipartite_adaptor.hpp>
#include <pnslice/graph/detail/flat_graph.hpp>
#include <pnslice/graph/detail/node_table.hpp>
#include <pnslice/graph/node_info.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice {

class net_builder;
namespace detail {
struct place_units;
struct drawn_net;
} // namespace detail

/// An immutable net that owns its data: the bipartite adaptor over a flat graph. A `net_builder`
/// or a reader makes one. Copies are deep, and threads may share a net.
///
/// It is also a bidirectional Boost.Graph graph. Its vertices are the places, then the transitions;
/// an inhibitor arc is an edge from its place. Every for_each goes in ascending order of id.
class petri_net : public detail::flat_graph {
  [[nodiscard]] auto adaptor() const noexcept {
    return bipartite_adaptor(static_cast<const flat_graph&>(*this),
                             detail::places_first{static_cast<std::uint32_t>(place_count()),
                                                  static_cast<std::uint32_t>(transition_count())},
                             detail::edge_array_map<token_count>{weights_.data()}, tokens_.data(),
                             detail::edge_array_map<std::uint8_t>{inhibits_.data()},
                             detail::prechecked{.has_inhibitors = has_inhibitors()});
  }

public:
  [[nodiscard]] std::size_t place_count() const noexcept { return tokens_.size(); }
  [[nodiscard]] std::size_t transition_count() const noexcept { return nodes_.transitions.size(); }
  /// Inhibitor arcs count; a read arc counts as two.
  [[nodiscard]] std::size_t arc_count() const noexcept { return weights_.size(); }
  [[nodiscard]] bool has_inhibitors() const noexcept { return !inhibits_.empty(); }

  /// The same nodes without the arcs that only stand for capacities. Its structure is the one that
  /// the modeller drew, but it can do more.
  [[nodiscard]] const petri_net& without_capacities() const noexcept {
    return drawn_ ? *drawn_ : *this;
  }

  [[nodiscard]] token_count initial_tokens(place_id p) const noexcept {
    return adaptor().initial_tokens(p);
  }

  void for_each_input(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    adaptor().for_each_input(t, visit);
  }
  void for_each_output(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    adaptor().for_each_output(t, visit);
  }
  void for_each_inhibitor(transition_id t,
                          std::invocable<place_id, token_count> auto&& visit) const {
    adaptor().for_each_inhibitor(t, visit);
  }
  void for_each_producer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    adaptor().for_each_producer(p, visit);
  }
  void for_each_consumer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    adaptor().for_each_consumer(p, visit);
  }
  /// The transitions that leave more tokens on `p` than they found.
  void for_each_raiser(place_id p, std::invocable<transition_id> auto&& visit) const {
    for (const transition_id t : changers_[raiser_row(p)])
      visit(t);
  }
  /// The transitions that leave fewer.
  void for_each_lowerer(place_id p, std::invocable<transition_id> auto&& visit) const {
    for (const transition_id t : changers_[raiser_row(p) + 1])
      visit(t);
  }

  /// The net's own id and name; either may be empty.
  [[nodiscard]] std::string_view id() const noexcept { return id_; }
  [[nodiscard]] std::string_view name() const noexcept { return name_; }

  template <dense_id Id>
  [[nodiscard]] node_info info(Id node) const noexcept {
    return nodes_.of<Id>().info(index(node));
  }
  template <dense_id Id>
  [[nodiscard]] std::string_view id(Id node) const noexcept {
    return nodes_.of<Id>().id(index(node));
  }
  /// Empty if the node has no name.
  template <dense_id Id>
  [[nodiscard]] std::string_view name(Id node) const noexcept {
    return info(node).name;
  }
  /// The transition's label, else its name, else its id.
  [[nodiscard]] std::string_view label(transition_id t) const noexcept {
    const node_info given = info(t);
    if (!given.label.empty())
      return given.label;
    return given.name.empty() ? given.id : given.name;
  }

  /// By exact id; `place_named` is more lenient.
  [[nodiscard]] std::optional<place_id> find_place(std::string_view id) const {
    return nodes_.find<place_id>(id);
  }
  [[nodiscard]] std::optional<transition_id> find_transition(std::string_view id) const {
    return nodes_.find<transition_id>(id);
  }

  template <dense_id Id>
  [[nodiscard]] vertex_descriptor vertex_of(Id node) const noexcept {
    return adaptor().vertex_of(node);
  }
  [[nodiscard]] node_id node_of(vertex_descriptor v) const noexcept {
    return v < place_count() ? node_id(adaptor().place_of(v)) : node_id(adaptor().transition_of(v));
  }
  [[nodiscard]] token_count weight(const edge_descriptor& edge) const noexcept {
    return weights_[edge.number];
  }
  [[nodiscard]] bool is_inhibitor(const edge_descriptor& edge) const noexcept {
    return has_inhibitors() && inhibits_[edge.number] != 0;
  }

private:
  friend net_builder;
  friend detail::changes<petri_net>;
  friend detail::place_units;
  friend detail::drawn_net;

  static std::size_t raiser_row(place_id p) noexcept { return 2 * std::size_t{index(p)}; }

  std::string id_;
  std::string name_;
  detail::node_tables nodes_;
  std::vector<token_count> tokens_;
  std::vector<std::uint32_t> units_;
  std::vector<token_count> weights_;
  std::vector<std::uint8_t> inhibits_;           // By edge; empty if there is no inhibitor arc.
  detail::jagged_array<transition_id> changers_; // Each place's raisers, then its lowerers.
  detail::jagged_array<place_id> changed_;
  std::shared_ptr<const petri_net> drawn_; // Null without capacities.
};

struct detail::drawn_net {
  /// `derive(net)`, which also knows its form without capacities.
  template <std::invocable<const petri_net&> Derive>
  [[nodiscard]] static petri_net derived(const petri_net& net, Derive derive) {
    petri_net result = derive(net);
    if (net.drawn_)
      result.drawn_ = std::make_shared<const petri_net>(derive(*net.drawn_));
    return result;
  }
};

template <>
struct detail::changes<petri_net> {
  /// The raisers, then the lowerers.
  [[nodiscard]] static std::span<const transition_id> changers(const petri_net& net,
                                                               place_id p) noexcept {
    return net.changers_.joined(petri_net::raiser_row(p), 2);
  }
  [[nodiscard]] static std::span<const place_id> changed_by(const petri_net& net,
                                                            transition_id t) noexcept {
    return net.changed_[index(t)];
  }
};

/// Places with one number belong together, and those with close numbers are related: the NUPN units
/// of a file, or the colours of an unfolding. It is a hint for variable orders, and may be wrong.
struct detail::place_units {
  /// Empty if the net has none.
  [[nodiscard]] static std::vector<std::uint32_t> of(const petri_net& net) {
    std::vector<std::uint32_t> units = net.units_;
    units.resize(units.empty() ? 0 : net.place_count());
    return units;
  }

  static void set(petri_net& net, place_id p, std::uint32_t unit) {
    net.units_.resize(net.place_count());
    net.units_[index(p)] = unit;
  }

  /// `origin(p)` is the place of the first net that one of the second stands for.
  template <std::invocable<place_id> Origin>
  static void pass_on(const petri_net& from, petri_net& to, Origin origin) {
    for (const place_id p : places(to))
      if (index(origin(p)) < from.units_.size())
        set(to, p, from.units_[index(origin(p))]);
  }
};

} // namespace pnslice

template <>
struct boost::property_map<pnslice::petri_net, boost::vertex_index_t>
    : pnslice::detail::provides_map<pnslice::petri_net::vertex_index_map> {};

template <>
struct boost::property_map<pnslice::petri_net, boost::edge_index_t>
    : pnslice::detail::provides_map<pnslice::detail::edge_number_map> {};

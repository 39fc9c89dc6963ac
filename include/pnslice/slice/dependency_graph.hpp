// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/local_numbering.hpp>
#include <pnslice/graph/detail/flat_graph.hpp>
#include <pnslice/slice/closures.hpp>
#include <pnslice/slice/detail/input_sets.hpp>

#include <span>
#include <utility>
#include <vector>

namespace pnslice {

/// Yu et al.'s structural dependency graph (SDG), as a bidirectional Boost.Graph graph.
///
/// Its vertices are sets of places in the backward closure of `targets`: each place alone, and the
/// inputs of each transition. Edges lead from a transition's inputs to each of its outputs.
class dependency_graph : public detail::flat_graph {
public:
  template <net_structure Net>
  dependency_graph(const Net& net, const place_set& targets) {
    const slice closure = backward_closure(net, targets);
    const std::vector<place_id> singles(closure.places.begin(), closure.places.end());
    const detail::local_numbering<place_id> single(singles);
    detail::input_reader inputs_of(singles.size());
    detail::input_sets others;
    std::vector<edge_ends> ends;
    for (const transition_id t : closure.transitions) {
      const detail::place_list inputs = inputs_of(net, t);
      const vertex_descriptor from =
          inputs.size() == 1
              ? single(inputs.front())
              : static_cast<vertex_descriptor>(singles.size()) + others.intern(inputs);
      net.for_each_output(t, [&](place_id p, token_count /*weight*/) {
        if (const auto to = single.find(p)) {
          ends.push_back({from, *to});
          transitions_.push_back(t);
        }
      });
    }
    for (const place_id& p : singles)
      places_.add_row({&p, 1});
    for (detail::input_sets::number set = 0; set < others.size(); ++set)
      places_.add_row(others[set]);
    static_cast<flat_graph&>(*this) = flat_graph(places_.rows(), std::move(ends));
  }

  /// In ascending order; empty for the vertex of the transitions without inputs.
  [[nodiscard]] std::span<const place_id> places_of(vertex_descriptor v) const noexcept {
    return places_[v];
  }
  [[nodiscard]] transition_id transition_of(const edge_descriptor& edge) const noexcept {
    return transitions_[edge.number];
  }

private:
  detail::jagged_array<place_id> places_;
  std::vector<transition_id> transitions_;
};

} // namespace pnslice

template <>
struct boost::property_map<pnslice::dependency_graph, boost::vertex_index_t>
    : pnslice::detail::provides_map<pnslice::dependency_graph::vertex_index_map> {};

template <>
struct boost::property_map<pnslice::dependency_graph, boost::edge_index_t>
    : pnslice::detail::provides_map<pnslice::detail::edge_number_map> {};

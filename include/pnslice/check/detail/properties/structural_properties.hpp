// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/core/detail/strong_components.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The properties that need no state space, each in close to linear time. A search for a fault
/// returns the nodes that show it, or none.
class structural_properties {
  using nodes = std::vector<node_id>;

public:
  explicit structural_properties(const petri_net& net) : net_(net.without_capacities()) {
    for (const transition_id t : transitions(net)) {
      net.for_each_input(t, [&](place_id p, token_count weight) { inputs_.push({p, weight}); });
      inputs_.end_row();
      net.for_each_output(t, [&](place_id p, token_count weight) { outputs_.push({p, weight}); });
      outputs_.end_row();
    }
    for (const place_id p : places(net)) {
      net.for_each_consumer(p, [&](transition_id t, token_count weight) {
        consumers_.push({t, weight});
      });
      consumers_.end_row();
      net.for_each_producer(p, [&](transition_id t, token_count weight) {
        producers_.push({t, weight});
      });
      producers_.end_row();
    }
  }

  /// Nothing for a property that is not structural.
  [[nodiscard]] std::optional<verdict> check(net_property property) const {
    using enum net_property;
    if (needs_plain_net(property) && !weighted_arc().empty())
      return found(not_applicable{});
    switch (property) {
    case num_places:
      return found(wide_int{net_.place_count()});
    case num_transitions:
      return found(wide_int{net_.transition_count()});
    case num_labels:
      return found(wide_int{label_count()});
    case num_arcs:
      return found(wide_int{net_.arc_count()});
    case num_tokens:
      return found(fold_tokens([](wide_int sum, token_count tokens) { return sum + tokens; }));
    case k_marking:
      return found(fold_tokens([](wide_int divisor, token_count tokens) {
        return wide_int{std::gcd(static_cast<token_count>(divisor), tokens)};
      }));
    case plain:
      return unless(weighted_arc());
    case pure:
      return unless(loop(1));
    case nonpure_only_simple_side_conditions:
      return loop(1).empty() ? found(false) : unless(loop(2));
    case free_choice:
      return unless(unequal_rivals());
    case restricted_free_choice:
      return unless(branching<transition_id>(inputs_));
    case t_net:
      return unless(branching<place_id>(producers_), branching<place_id>(consumers_));
    case s_net:
      return unless(branching<transition_id>(inputs_), branching<transition_id>(outputs_));
    case output_nonbranching:
      return unless(branching<place_id>(consumers_));
    case conflict_free:
      return unless(conflict());
    case isolated_elements: {
      nodes alone = isolated_node();
      const bool any = !alone.empty();
      return found(any, std::move(alone));
    }
    case strongly_connected:
    case weakly_connected:
      return unless(separated_pair(property == weakly_connected));
    case homogeneous:
      return unless(unequal_weights());
    case asymmetric_choice:
      return unless(overlapping_consumers());
    default:
      return std::nullopt;
    }
  }

private:
  template <dense_id Id>
  struct arc {
    Id node;
    token_count weight;
  };

  static verdict found(verdict::value_type value, nodes culprits = {}) {
    return {
        .value = std::move(value), .techniques = "TOPOLOGICAL", .culprits = std::move(culprits)};
  }

  static verdict unless(const nodes& fault, const nodes& other_fault = {}) {
    return found(fault.empty() && other_fault.empty(), fault.empty() ? other_fault : fault);
  }

  template <class Combine>
  [[nodiscard]] wide_int fold_tokens(Combine combine) const {
    wide_int result = 0;
    for (const place_id p : places(net_))
      result = combine(result, net_.initial_tokens(p));
    return result;
  }

  [[nodiscard]] std::size_t label_count() const {
    std::unordered_set<std::string_view> labels;
    for (const transition_id t : transitions(net_))
      labels.insert(net_.label(t));
    return labels.size();
  }

  [[nodiscard]] token_count produced(transition_id t, place_id p) const {
    const auto outputs = outputs_[index(t)];
    const auto at = std::ranges::lower_bound(outputs, p, {}, &arc<place_id>::node);
    return at != outputs.end() && at->node == p ? at->weight : 0;
  }

  [[nodiscard]] nodes weighted_arc() const {
    for (auto [at, end] = edges(net_); at != end; ++at)
      if (net_.weight(*at) != 1)
        return {net_.node_of(source(*at, net_)), net_.node_of(target(*at, net_))};
    return {};
  }

  /// A place and a transition with arcs both ways, of which one has at least this weight.
  [[nodiscard]] nodes loop(token_count least_weight) const {
    for (const transition_id t : transitions(net_))
      for (const auto& input : inputs_[index(t)])
        if (const token_count back = produced(t, input.node);
            back != 0 && std::max(back, input.weight) >= least_weight)
          return {input.node, t};
    return {};
  }

  /// A node, and two of its neighbours on one side.
  template <dense_id Id, class Arc>
  [[nodiscard]] static nodes branching(const jagged_array<Arc>& side) {
    for (const Id node : id_range<Id>(side.rows()))
      if (const auto arcs = side[index(node)]; arcs.size() > 1)
        return {node, arcs[0].node, arcs[1].node};
    return {};
  }

  /// Two transitions that share some inputs but not all. If there are none, all inputs of a
  /// transition have one first consumer, and that one has no further inputs.
  [[nodiscard]] nodes unequal_rivals() const {
    for (const transition_id t : transitions(net_)) {
      const auto inputs = inputs_[index(t)];
      for (const auto& input : inputs) {
        const transition_id first = consumers_[index(input.node)][0].node;
        const transition_id usual = consumers_[index(inputs[0].node)][0].node;
        if (first != usual)
          return {std::min(first, usual), t};
        if (inputs_[index(first)].size() != inputs.size())
          return {first, t};
      }
    }
    return {};
  }

  /// A shared place, and a consumer that does not give back to it.
  [[nodiscard]] nodes conflict() const {
    for (const place_id p : places(net_))
      for (const auto& consumer : consumers_[index(p)])
        if (consumers_[index(p)].size() > 1 && produced(consumer.node, p) == 0)
          return {p, consumer.node};
    return {};
  }

  [[nodiscard]] nodes unequal_weights() const {
    for (const place_id p : places(net_))
      for (const auto& consumer : consumers_[index(p)])
        if (const auto& first = consumers_[index(p)][0]; consumer.weight != first.weight)
          return {p, first.node, consumer.node};
    return {};
  }

  [[nodiscard]] nodes isolated_node() const {
    for (std::uint32_t v = 0; v < num_vertices(net_); ++v)
      if (degree(v, net_) == 0)
        return {net_.node_of(v)};
    return {};
  }

  [[nodiscard]] nodes separated_pair(bool both_ways) const {
    const components parts =
        strong_components(jagged_array<std::uint32_t>::grouped(num_vertices(net_), [&](auto emit) {
          for (auto [at, end] = edges(net_); at != end; ++at) {
            emit(source(*at, net_), target(*at, net_));
            if (both_ways)
              emit(target(*at, net_), source(*at, net_));
          }
        }));
    for (std::uint32_t v = 1; v < num_vertices(net_); ++v)
      if (parts.of[v] != parts.of[0])
        return {net_.node_of(0), net_.node_of(v)};
    return {};
  }

  /// Two places whose consumers overlap without one set holding the other. If there are none, then
  /// going from large sets to small, all members of a set were last seen in the same one.
  [[nodiscard]] nodes overlapping_consumers() const {
    std::vector<place_id> order(places(net_).begin(), places(net_).end());
    std::ranges::stable_sort(order, std::greater{},
                             [&](place_id p) { return consumers_[index(p)].size(); });
    std::vector<std::size_t> last_seen(net_.transition_count()); // A position in `order`, from 1.
    for (std::size_t position = 0; position < order.size(); ++position) {
      const auto consumers = consumers_[index(order[position])];
      const std::size_t usual = consumers.empty() ? 0 : last_seen[index(consumers[0].node)];
      for (const auto& consumer : consumers)
        if (const std::size_t seen = std::exchange(last_seen[index(consumer.node)], position + 1);
            seen != usual)
          return {order[std::max(seen, usual) - 1], order[position]};
    }
    return {};
  }

  const petri_net& net_;
  jagged_array<arc<place_id>> inputs_;
  jagged_array<arc<place_id>> outputs_;
  jagged_array<arc<transition_id>> consumers_;
  jagged_array<arc<transition_id>> producers_;
};

} // namespace pnslice::detail

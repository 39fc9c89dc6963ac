// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/check/problem.hpp>
#include <pnslice/explore/detail/search/explorer.hpp>
#include <pnslice/explore/detail/search/persistence.hpp>
#include <pnslice/explore/detail/store/reachability_graph.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// One exploration of a net, from which all the behavioural properties are read.
class behaviour {
public:
  behaviour(const petri_net& net, const compact_net& compact, budget& meter)
      : net_(net), compact_(compact), meter_(meter), graph_(meter), tree_(meter),
        claims_(compact.place_count()) {}

  /// Goes on for about this much work, and says whether settle() can be asked now.
  template <state_graph States>
  [[nodiscard]] bool explore(basic_explorer<States>& all, std::uint64_t work) {
    const auto status = all.run([&](const explorer::visit& node) { return note(node); }, work);
    if (status == explorer::status::paused)
      return false;
    if (status == explorer::status::unbounded)
      pump_ = fault{all.pump().first, {place_id{all.pump().second}}};
    peak_ = all.states().here().peak();
    return true;
  }

  /// Settles the problem's open questions, which are properties or `examination::liveness`.
  void settle(problem& asked) {
    for (std::size_t i = 0; i < asked.questions().size(); ++i) {
      if (!asked.is_open(i))
        continue;
      const auto* const property = std::get_if<net_property>(&asked.questions()[i]);
      if (property == nullptr && pump_) {
        asked.give_up(i, {unknown::cause::unsupported,
                          "the net is unbounded, and this needs all its markings"});
        continue;
      }
      const auto found = within_limits(
          [&] { return check(property != nullptr ? *property : net_property::strongly_live); });
      if (!found.known())
        asked.give_up(i, found.failure());
      else if (found.value())
        asked.settle(i, *found.value());
    }
  }

private:
  /// Nothing if an unbounded net leaves the property to another method. Throws search_stopped.
  [[nodiscard]] std::optional<verdict> check(net_property property) {
    using enum net_property;

    if (property == bounded)
      return unless(pump_);
    if (pump_ && needs_bounded_net(property))
      return verdict{not_applicable{}, {}, "EXPLICIT"};
    if (pump_)
      return std::nullopt;
    switch (property) {
    case k_bounded:
      return verdict{wide_int{peak_}, {}, "EXPLICIT"};
    case safe:
      return unless(crowded_);
    case deadlock_free:
      return unless(deadlock_);
    case bcf:
      return unless(shared_input_);
    case bicf:
      return unless(short_input_);
    case simply_live:
    case weakly_live:
      return unless(missing_transition(property == weakly_live));
    case strongly_live:
      return unless(lost());
    case reversible:
      return unless(point_of_no_return());
    default:
      return unless(broken_diamond(property == backwards_persistent));
    }
  }

  /// What shows that a property fails, and the state in which it does.
  struct fault {
    std::optional<std::uint32_t> state;
    std::vector<node_id> nodes;
  };

  /// Of the transitions enabled in a state so far, the one that takes most from a place.
  struct claim {
    std::uint32_t state = ~std::uint32_t{0};
    std::uint32_t transition = 0;
    token_count weight = 0;
  };

  [[nodiscard]] verdict unless(const std::optional<fault>& found) const {
    verdict result{!found, {}, "EXPLICIT"};
    if (found && found->state)
      result.witness = tree_.path_to(*found->state);
    if (found)
      result.culprits = found->nodes;
    return result;
  }

  bool note(const explorer::visit& node) {
    graph_.add(node);
    tree_.extend(node.state, node.transitions, node.targets);
    const marking& tokens = node.here.tokens();
    if (!deadlock_ && node.targets.empty())
      deadlock_ = fault{node.state, {}};
    if (!crowded_ && node.here.peak() > 1)
      crowded_ = fault{node.state, {node.here.fullest_place()}};
    for (auto t = node.transitions.begin(); !short_input_ && t != node.transitions.end(); ++t)
      for (const compact_net::guard& guard : compact_.guards[*t])
        if (!guard.inhibits)
          note_claim(guard.place, {node.state, *t, guard.weight}, tokens[guard.place]);
    return true;
  }

  void note_claim(std::uint32_t p, const claim& next, token_count tokens) {
    claim& greatest = claims_[p];
    if (greatest.state == next.state) {
      const auto rivals = [&] {
        return fault{
            next.state,
            {transition_id{greatest.transition}, transition_id{next.transition}, place_id{p}}};
      };
      if (!shared_input_)
        shared_input_ = rivals();
      if (!short_input_ && tokens - greatest.weight < next.weight)
        short_input_ = rivals();
    }
    if (greatest.state != next.state || next.weight > greatest.weight)
      greatest = next;
  }

  const components& parts() {
    if (!parts_)
      parts_ = graph_.condensed(meter_);
    return *parts_;
  }

  std::optional<fault> missing_transition(bool on_cycle) {
    std::vector<bool> seen(compact_.transition_count());
    for (std::uint32_t state = 0; state < graph_.targets.rows(); ++state) {
      meter_.spend(graph_.targets[state].size());
      for (std::size_t i = 0; i < graph_.targets[state].size(); ++i)
        if (!on_cycle || parts().of[state] == parts().of[graph_.targets[state][i]])
          seen[graph_.transitions[state][i]] = true;
    }
    for (const transition_id t : transitions(net_))
      if (!seen[index(t)])
        return fault{std::nullopt, {t}};
    return std::nullopt;
  }

  std::optional<fault> lost() {
    const auto found = graph_.find_lost_transition(parts(), compact_.transition_count(), meter_);
    return found ? std::optional(fault{found->state, {transition_id{found->transition}}})
                 : std::nullopt;
  }

  std::optional<fault> point_of_no_return() {
    for (std::uint32_t state = 0; state < graph_.targets.rows(); ++state)
      if (parts().of[state] != parts().of[0])
        return fault{state, {}};
    return std::nullopt;
  }

  std::optional<fault> broken_diamond(bool backwards) {
    std::unordered_map<std::string_view, std::uint32_t> numbers;
    std::vector<std::uint32_t> labels;
    for (const transition_id t : transitions(net_))
      labels.push_back(numbers.emplace(net_.label(t), index(t)).first->second);
    const auto found = persistence_check(graph_, labels, backwards, meter_).run();
    return found ? std::optional(fault{found->state,
                                       {transition_id{found->first}, transition_id{found->second}}})
                 : std::nullopt;
  }

  const petri_net& net_;
  const compact_net& compact_;
  budget& meter_;

  reachability_graph graph_;
  search_tree tree_;
  std::vector<claim> claims_;
  std::optional<components> parts_;
  token_count peak_ = 0;
  std::optional<fault> pump_;
  std::optional<fault> crowded_;
  std::optional<fault> deadlock_;
  std::optional<fault> shared_input_;
  std::optional<fault> short_input_;
};

} // namespace pnslice::detail

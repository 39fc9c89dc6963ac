// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/workflow/diff.hpp>

#include <concepts>
#include <deque>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

namespace pnslice {
namespace detail {

/// Sets the facts of two nets side by side.
class fact_table {
public:
  using subject = net_difference::subject;

  void add_net(const petri_net& net, const net_features& features, bool is_first) {
    is_first_ = is_first;
    for (const place_id p : places(net))
      add(subject::place, net.id(p), {}, std::to_string(net.initial_tokens(p)));
    for (const transition_id t : transitions(net)) {
      add(subject::transition, net.id(t));
      add_arcs(net, features, t);
    }
    for (const auto& [p, capacity] : features.capacities)
      add(subject::capacity, net.id(p), {}, std::to_string(capacity));
    for (const node_link& link : features.resets)
      add(subject::reset_arc, net.id(link.place), net.id(link.transition));
    for (const auto& [p, note] : features.place_notes)
      add(subject::note, net.id(p), {}, note, true);
    for (const auto& [t, note] : features.transition_notes)
      add(subject::note, net.id(t), {}, note);
    for (const auto& [link, note] : features.arc_notes)
      add(subject::note, net.id(link.place), net.id(link.transition), note);
    add_priorities(net, features);
    add_final_markings(net, features);
    for (const unknown_datum& each : features.unknown_data)
      if (!each.node)
        add(subject::note, each.text);
    for (const auto& [name, value] : features.parameters)
      add(subject::parameter, name, {}, value.text());
  }

  [[nodiscard]] std::vector<net_difference> differences() const {
    std::vector<net_difference> found;
    for (const auto& [key, values] : facts_)
      if (values.first != values.second)
        found.push_back({std::get<0>(key), std::string(std::get<1>(key)),
                         std::string(std::get<2>(key)), values.first, values.second});
    return found;
  }

private:
  /// A place and a transition may share an id, and `is_twin` keeps their facts apart.
  void add(subject what, std::string_view from, std::string_view to = {}, std::string value = {},
           bool is_twin = false) {
    auto& values = facts_[{what, from, to, is_twin}];
    (is_first_ ? values.first : values.second) = std::move(value);
  }

  void add_arcs(const petri_net& net, const net_features& features, transition_id t) {
    for (const auto& [p, link] : links_of(net, t)) {
      if (link.input != 0)
        add(subject::arc, net.id(p), net.id(t), std::to_string(link.input));
      if (link.output != 0)
        add(subject::arc, net.id(t), net.id(p), std::to_string(link.output), true);
      if (link.inhibitor != 0 && !is_capacity_arc(features, p, link))
        add(subject::inhibitor_arc, net.id(p), net.id(t), std::to_string(link.inhibitor));
    }
  }

  /// They are a set, so they are numbered by their texts.
  void add_final_markings(const petri_net& net, const net_features& features) {
    std::set<std::string> texts;
    for (const auto& tokens : features.final_markings) {
      std::set<std::string> items;
      for (const auto& [p, count] : tokens)
        items.insert(std::string(net.id(p)) + '=' + std::to_string(count));
      texts.insert(items.empty() ? "no tokens" : listed(items));
    }
    std::size_t number = 0;
    for (const std::string& text : texts)
      add(subject::final_marking, numbers_.emplace_back(std::to_string(++number)), {}, text);
  }

  template <std::convertible_to<std::string_view> Text>
  static std::string listed(const std::set<Text>& items) {
    std::string list;
    for (const std::string_view item : items)
      list.append(list.empty() ? "" : ", ").append(item);
    return list;
  }

  void add_priorities(const petri_net& net, const net_features& features) {
    std::map<transition_id, std::set<std::string_view>> below;
    for (const priority_rule& rule : features.priorities)
      for (const transition_id higher : rule.higher)
        for (const transition_id lower : rule.lower)
          below[higher].insert(net.id(lower));
    for (const auto& [t, ids] : below)
      add(subject::priority, net.id(t), {}, listed(ids));
  }

  std::map<std::tuple<subject, std::string_view, std::string_view, bool>,
           std::pair<std::optional<std::string>, std::optional<std::string>>>
      facts_;
  std::deque<std::string> numbers_;
  bool is_first_ = true;
};

/// Where the other net spells a capacity out as inhibitor arcs, those are what is compared.
[[nodiscard]] inline net_features with_comparable_capacities(const petri_net& net,
                                                             net_features features,
                                                             const petri_net& other,
                                                             const net_features& other_features) {
  if (features.capacities.empty())
    return features;
  for (const transition_id t : transitions(other))
    other.for_each_inhibitor(t, [&](place_id p, token_count /*weight*/) {
      if (const auto own = net.find_place(other.id(p));
          own && !other_features.capacities.contains(p))
        features.capacities.erase(*own);
    });
  return features;
}

} // namespace detail

PNSLICE_API std::vector<net_difference> diff(const petri_net& before, const petri_net& after,
                                             const net_features& features_before,
                                             const net_features& features_after) {
  const net_features first =
      detail::with_comparable_capacities(before, features_before, after, features_after);
  const net_features second =
      detail::with_comparable_capacities(after, features_after, before, features_before);
  detail::fact_table facts;
  facts.add_net(before, first, true);
  facts.add_net(after, second, false);
  return facts.differences();
}

} // namespace pnslice

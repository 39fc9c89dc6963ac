// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/lookup.hpp>
#include <pnslice/slice/criterion.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace pnslice {

struct wanted_node {
  node_id node;
  /// Always `both` for a transition.
  direction way = direction::both;

  friend bool operator==(const wanted_node&, const wanted_node&) = default;
};

/// A criterion that may also hold transitions, for a `model_slicer`.
struct node_criterion {
  criterion places{};
  transition_set transitions{};

  [[nodiscard]] static node_criterion of(std::span<const wanted_node> items) {
    node_criterion wanted;
    for (const wanted_node& each : items) {
      if (each.node.is_place())
        wanted.places.add(each.node.place(), each.way);
      else
        wanted.transitions.insert(each.node.transition());
    }
    return wanted;
  }
};

namespace detail {

template <named_net Net>
[[noreturn]] void refuse_wanted_node(const Net& net, std::string_view text) {
  nearest_name nearest(text);
  consider_names<place_id>(net, nearest);
  consider_names<transition_id>(net, nearest);
  throw input_error(text.empty() ? "the name of a place is missing" : nearest.complaint("place"));
}

} // namespace detail

/// The items of a list such as "buffer:high,send,transition:a", in their order. A place goes before
/// a transition of the same name, unless `transition:` stands in front.
template <named_net Net>
[[nodiscard]] std::vector<wanted_node> parse_wanted_nodes(const Net& net, std::string_view list) {
  std::vector<wanted_node> all;
  for (const std::string_view item : detail::split_names<place_id, transition_id>(net, list)) {
    const std::size_t colon = item.rfind(':');
    const std::string_view suffix = colon == std::string_view::npos ? "" : item.substr(colon + 1);
    const bool is_directed = detail::is_one_of(suffix, "high", "low");
    if (const auto p = detail::find_named<place_id>(net, item))
      all.push_back({*p});
    else if (const auto t = is_directed && detail::find_named<place_id>(net, item.substr(0, colon))
                                ? std::nullopt
                                : detail::find_named<transition_id>(net, item))
      all.push_back({*t});
    else if (is_directed)
      all.push_back({place_named(net, item.substr(0, colon)),
                     suffix == "high" ? direction::high : direction::low});
    else if (item.starts_with(detail::transition_prefix))
      all.push_back({node_named(net, item)});
    else
      detail::refuse_wanted_node(net, item);
  }
  return all;
}

} // namespace pnslice

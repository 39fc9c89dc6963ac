// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/lookup.hpp>
#include <pnslice/slice/criterion.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace pnslice {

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

/// The items of a list such as "buffer:high,send,transition:a", in their order. See `node_named`
/// for the names.
template <named_net Net>
[[nodiscard]] std::vector<wanted_node>
parse_wanted_nodes(const Net& net, std::string_view list,
                   node_naming naming = node_naming::either) {
  return detail::parse_wanted(net, list, naming, std::nullopt);
}

} // namespace pnslice

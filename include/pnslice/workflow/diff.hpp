// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/graph/features.hpp>

#include <optional>
#include <string>
#include <vector>

namespace pnslice {

/// One fact that two nets disagree on.
struct net_difference {
  enum class subject {
    /// The value is its tokens.
    place,
    transition,
    /// The value is the weight, as for an inhibitor arc.
    arc,
    inhibitor_arc,
    reset_arc,
    capacity,
    /// The value lists the transitions below it.
    priority,
    /// An interval, a rate, an inscription or the like, in words. With `to`, it is an arc's.
    note,
    /// `from` is its number, from 1, and the value lists its tokens.
    final_marking,
    /// `from` is the name.
    parameter,
  };

  subject what;
  /// The node's id, or those of an arc's ends.
  std::string from;
  std::string to;
  /// Nothing where that net lacks it.
  std::optional<std::string> before;
  std::optional<std::string> after;

  friend bool operator==(const net_difference&, const net_difference&) = default;
};

/// Nodes are matched by id; their order, names and positions do not count. Sorted by subject and
/// id.
[[nodiscard]] PNSLICE_API std::vector<net_difference> diff(const petri_net& before,
                                                           const petri_net& after,
                                                           const net_features& features_before = {},
                                                           const net_features& features_after = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/workflow/detail/impl/diff.hpp>
#endif

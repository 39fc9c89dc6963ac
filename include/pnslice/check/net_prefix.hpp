// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/answer.hpp>
#include <pnslice/core/detail/api.hpp>
#include <pnslice/core/id_set.hpp>
#include <pnslice/core/limits.hpp>
#include <pnslice/graph/petri_net.hpp>

namespace pnslice {

/// A finite part of a safe net's unfolding that holds all its reachable markings.
struct net_prefix {
  /// A place c0, c1, ... is one token, and a transition e0, e1, ... one firing. Each is named after
  /// the node that it stands for. "not p" is the absence of a token from a place that inhibits.
  petri_net net;
  /// The firings after which nothing new happens.
  transition_set cutoffs{};
};

/// Unknown, with the place that shows it, if the net is not safe.
[[nodiscard]] PNSLICE_API answer<net_prefix> complete_prefix(const petri_net& net,
                                                             const limits& bounds = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/check/detail/impl/net_prefix.hpp>
#endif

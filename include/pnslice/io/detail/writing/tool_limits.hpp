// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

// What valid files can say, and other tools cannot take.
namespace pnslice::detail {

/// Java's int, and verifypn's.
inline constexpr token_count most_in_32_bits = std::numeric_limits<std::int32_t>::max();

[[nodiscard]] inline token_count largest_number(const petri_net& net) {
  token_count largest = 0;
  for (const place_id p : places(net))
    largest = std::max(largest, net.initial_tokens(p));
  for (auto [at, end] = edges(net); at != end; ++at)
    largest = std::max(largest, net.weight(*at));
  return largest;
}

/// Whether the transition neither takes nor gives a token.
[[nodiscard]] inline bool is_orphan(const petri_net& net, transition_id t) {
  bool takes = false;
  net.for_each_input(t, [&](place_id /*p*/, token_count /*weight*/) { takes = true; });
  return !takes && out_degree(net.vertex_of(t), net) == 0;
}

[[nodiscard]] inline bool has_inhibiting_input(const petri_net& net) {
  std::vector<std::optional<transition_id>> inhibited(net.has_inhibitors() ? net.place_count() : 0);
  bool found = false;
  for (const transition_id t :
       id_range<transition_id>(net.has_inhibitors() ? net.transition_count() : 0)) {
    net.for_each_inhibitor(t, [&](place_id p, token_count /*weight*/) { inhibited[index(p)] = t; });
    net.for_each_input(
        t, [&](place_id p, token_count /*weight*/) { found = found || inhibited[index(p)] == t; });
  }
  return found;
}

} // namespace pnslice::detail

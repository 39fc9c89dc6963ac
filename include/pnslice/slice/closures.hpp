// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/engine.hpp>

namespace pnslice {
namespace detail {

template <marked_net Net>
[[nodiscard]] place_set marked_among(const Net& net, const place_set& candidates) {
  place_set marked = candidates;
  id_set_access::erase_if(marked, [&](place_id p) { return net.initial_tokens(p) == 0; });
  return marked;
}

[[nodiscard]] inline criterion all_high(const criterion& wanted) {
  return criterion(wanted.places(), direction::high);
}

} // namespace detail

/// Whatever can help to put tokens on `targets`: the producers of high places, the transitions that
/// lower low ones, and their guards.
template <net_structure Net>
[[nodiscard]] slice backward_closure(const Net& net, const place_set& targets) {
  return slice_engine<Net>(net).backward(criterion(targets, direction::high));
}

/// Whatever tokens on `sources` can flow to, ignoring token counts and inhibitor arcs. Transitions
/// without inputs are always in. Inhibiting places are not added; see slice_engine::with_guards.
template <net_structure Net>
[[nodiscard]] slice forward_closure(const Net& net, const place_set& sources) {
  return slice_engine<Net>(net).forward(sources, whole(net).transitions);
}

/// The forward closure from the marked places. Nothing outside it ever fires or holds a token.
template <marked_net Net>
[[nodiscard]] slice forward_closure(const Net& net) {
  return forward_closure(net, detail::marked_among(net, whole(net).places));
}

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/llorens.hpp>
#include <pnslice/slice/policy.hpp>

#include <string_view>

namespace pnslice {
namespace detail {

/// The backward closure inside `live`.
template <net_structure Net>
[[nodiscard]] slice live_closure(slice_engine<Net>& engine, const criterion& seeds,
                                 const slice& live) {
  criterion inside(seeds.high() & live.places, direction::high);
  for (const place_id p : seeds.low() & live.places)
    inside.add(p, direction::low);
  return engine.backward(inside, {}, [&](const dependency& link) {
    return live.transitions.contains(link.transition);
  });
}

} // namespace detail

/// Llorens, Oliver, Silva and Tamarit (2023): the llorens slice, without the nodes that depended
/// on a dead transition to matter. It loses no more runs than that one. Linear in the backward
/// closure.
struct llorens_maximal {
  static constexpr std::string_view name = "llorens_maximal";
  static constexpr preservation preserves = preservation::nothing;

  template <marked_net Net>
  [[nodiscard]] slice operator()(slice_engine<Net>& engine, const criterion& wanted) const {
    return detail::live_closure(engine, detail::all_high(wanted), llorens{}(engine, wanted));
  }
};

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/llorens.hpp>
#include <pnslice/slice/policy.hpp>

#include <string_view>

namespace pnslice {

/// Llorens, Oliver, Silva and Tamarit (2023): the llorens slice, without the nodes that depended
/// on a dead transition to matter. It loses no more runs than that one. Linear in the backward
/// closure.
struct llorens_maximal {
  static constexpr std::string_view name = "llorens_maximal";
  static constexpr preservation preserves = preservation::nothing;

  template <marked_net Net>
  [[nodiscard]] slice operator()(slice_engine<Net>& engine, const criterion& wanted) const {
    const slice live = llorens{}(engine, wanted);
    return engine.backward(
        criterion(wanted.places() & live.places, direction::high), {},
        [&](const dependency& link) { return live.transitions.contains(link.transition); });
  }
};

} // namespace pnslice

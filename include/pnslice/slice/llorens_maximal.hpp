// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/llorens.hpp>
#include <pnslice/slice/policy.hpp>

#include <string_view>

namespace pnslice {

/// Llorens, Oliver, Silva and Tamarit (2023): the backward closure again, inside the llorens slice.
/// It drops what led to the criterion only through a dead transition, and still keeps every way of
/// putting tokens on the criterion. Linear in the backward closure.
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

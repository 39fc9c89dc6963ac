// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/policy.hpp>

#include <string_view>

namespace pnslice {

/// Rakow (2012): the transitions that raise a high place or lower a low one, whose inputs become
/// high and whose inhibiting places low. The criterion's counts can go through the same finite
/// series of changes as in the net. Where a place is wanted one way only, the slice gets at least
/// as far that way. Linear in the slice.
struct rakow_safety {
  static constexpr std::string_view name = "rakow_safety";
  static constexpr preservation preserves = preservation::reachability;
  static constexpr backward_rule rule{.high = backward_rule::suppliers::raisers, .directed = true};

  template <net_structure Net>
  [[nodiscard]] slice operator()(slice_engine<Net>& engine, const criterion& wanted) const {
    return engine.backward(wanted, rule);
  }
};

} // namespace pnslice

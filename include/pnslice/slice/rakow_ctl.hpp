// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/policy.hpp>

#include <string_view>

namespace pnslice {

/// Rakow (2012): the criterion, every transition that changes a place of the slice, and the guards
/// of those. Someone who watches only its places cannot tell the slice from the net.
/// Deadlocks, next-step operators and unfair infinite runs are not kept. Linear in the slice.
struct rakow_ctl {
  static constexpr std::string_view name = "rakow_ctl";
  static constexpr preservation preserves = preservation::nested_reachability;
  static constexpr backward_rule rule{.high = backward_rule::suppliers::raisers, .directed = false};

  template <net_structure Net>
  [[nodiscard]] slice operator()(slice_engine<Net>& engine, const criterion& wanted) const {
    return engine.backward(wanted, rule);
  }
};

} // namespace pnslice

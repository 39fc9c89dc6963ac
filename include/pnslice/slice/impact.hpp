// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/policy.hpp>

#include <string_view>

namespace pnslice {

/// What the criterion can affect: the transitions that one of the slice's places guards, and the
/// places that those change. The other places reach the same markings, however many tokens the
/// criterion starts with. Its transitions may lack guards, so this slice is not for running, and is
/// not among `builtin_slicers`. Linear in the slice, once the engine has indexed the net.
struct impact {
  static constexpr std::string_view name = "impact";
  static constexpr preservation preserves = preservation::nothing;

  template <net_structure Net>
  [[nodiscard]] slice operator()(slice_engine<Net>& engine, const criterion& wanted) const {
    return engine.influence({wanted.places(), {}});
  }
};

} // namespace pnslice

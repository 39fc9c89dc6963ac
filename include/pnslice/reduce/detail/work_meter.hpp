// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace pnslice::detail {

/// Meters the rule that is running against its own allowance and the caller's limits. It never
/// throws, since an edit that is cut off would leave a wrong net.
class work_meter {
public:
  explicit work_meter(limits bounds) : budget_(std::move(bounds)) {}

  /// Whether the rule may go on.
  bool spend(std::uint64_t work) {
    allowance_ -= std::min(allowance_, work);
    try {
      if (!stopped_)
        budget_.spend(work);
    } catch (const search_stopped&) {
      stopped_ = true;
    }
    return allowance_ != 0 && !stopped_;
  }

  /// Returns what was left of the last allowance.
  std::uint64_t allow(std::uint64_t work) noexcept { return std::exchange(allowance_, work); }

  /// Whether one of the caller's limits was reached.
  [[nodiscard]] bool stopped() const noexcept { return stopped_; }

private:
  budget budget_;
  std::uint64_t allowance_ = budget::endless;
  bool stopped_ = false;
};

} // namespace pnslice::detail

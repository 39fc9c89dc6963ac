// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <algorithm>
#include <cstdint>

namespace pnslice::detail {

/// The work of one round of all techniques.
class rounds {
public:
  static constexpr std::uint64_t first = 800'000;
  static constexpr std::uint64_t longest = 60'000'000;

  std::uint64_t next() noexcept { return work_ = std::clamp(work_ + work_ / 2, first, longest); }
  [[nodiscard]] std::uint64_t latest() const noexcept { return work_; }

private:
  std::uint64_t work_ = 0;
};

} // namespace pnslice::detail

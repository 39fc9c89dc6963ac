// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/hash_index.hpp>

#include <bit>
#include <cstdint>

namespace pnslice::detail {

/// Seeded numbers, the same on every machine.
class random_source {
public:
  explicit random_source(std::uint64_t seed) : state_(scramble(seed)) {}

  std::uint64_t any() noexcept { return scramble(state_++); }
  std::uint64_t below(std::uint64_t bound) noexcept { return (any() >> 32U) * bound >> 32U; }
  bool one_in(std::uint64_t odds) noexcept { return below(odds) == 0; }
  /// From 1 to `most`, and as likely to have few digits as many.
  std::uint64_t length(std::uint64_t most) noexcept {
    return 1 + below(most >> below(static_cast<std::uint64_t>(std::bit_width(most))));
  }

private:
  std::uint64_t state_;
};

} // namespace pnslice::detail

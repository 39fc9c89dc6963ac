// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>

namespace pnslice {

/// A sum of token counts. It has 128 bits, so no marking overflows it.
class token_sum {
public:
  constexpr token_sum(token_count tokens = 0) noexcept : low_(tokens) {}

  constexpr token_sum& operator+=(token_count tokens) noexcept {
    low_ += tokens;
    high_ += low_ < tokens ? 1 : 0;
    return *this;
  }

  /// Nothing if it needs more than 64 bits.
  [[nodiscard]] constexpr std::optional<token_count> narrowed() const noexcept {
    return high_ == 0 ? std::optional(low_) : std::nullopt;
  }

  friend constexpr auto operator<=>(const token_sum&, const token_sum&) = default;

  friend std::string to_string(token_sum sum) {
    constexpr std::uint64_t half = 0xFFFFFFFFU;
    std::array<std::uint64_t, 4> limbs{sum.high_ >> 32U, sum.high_ & half, sum.low_ >> 32U,
                                       sum.low_ & half};
    std::string digits;
    do {
      std::uint64_t rest = 0;
      for (std::uint64_t& limb : limbs) {
        limb |= rest << 32U;
        rest = limb % 10;
        limb /= 10;
      }
      digits += static_cast<char>('0' + rest);
    } while (limbs != decltype(limbs){});
    std::reverse(digits.begin(), digits.end());
    return digits;
  }

private:
  std::uint64_t high_ = 0;
  std::uint64_t low_;
};

} // namespace pnslice

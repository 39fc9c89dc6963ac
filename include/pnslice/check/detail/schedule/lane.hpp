// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace pnslice::detail {

/// One of the threads that race on the same questions. They share only the net and the memory
/// limit.
struct lane {
  std::size_t number = 0;
  std::size_t count = 1;
  std::atomic<std::size_t>* memory_used = nullptr;

  /// Each lane favours some of the rival techniques. It neglects none, as some answers need
  /// several.
  [[nodiscard]] std::uint64_t turn_for(std::size_t rank, std::size_t rivals,
                                       std::uint64_t even_turn) const noexcept {
    const std::size_t groups = std::min(count, rivals);
    return rank % groups == number % groups ? even_turn * (3 * groups + 1) / 4 : even_turn / 4;
  }
};

} // namespace pnslice::detail

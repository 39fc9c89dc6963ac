// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Spreads the bits of a number (the finaliser of SplitMix64).
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t x) noexcept {
  x += 0x9E3779B97F4A7C15U;
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9U;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EBU;
  return x ^ (x >> 31U);
}

/// A flat hash table of 32-bit numbers whose keys the caller stores. Boost has none before 1.81.
class hash_index {
public:
  /// An odd `stride` leads from a slot that is taken to the next.
  explicit hash_index(std::size_t expected = 0, std::size_t stride = 1) : stride_(stride) {
    std::size_t size = smallest;
    while (size < 2 * expected)
      size *= 2;
    slots_.resize(size);
  }

  /// The number stored under `hash` for which `matches(number)` holds.
  template <class Matches>
  [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t hash, Matches matches) const {
    if (slots_.empty())
      return std::nullopt;
    const auto tag = static_cast<std::uint32_t>(hash);
    for (std::size_t at = tag & mask(); slots_[at].number != vacant; at = (at + stride_) & mask())
      if (slots_[at].tag == tag && matches(slots_[at].number))
        return slots_[at].number;
    return std::nullopt;
  }

  void insert(std::uint64_t hash, std::uint32_t number) {
    if (2 * ++count_ > slots_.size()) {
      std::vector<slot> old(slots_.empty() ? smallest : 2 * slots_.size());
      std::swap(old, slots_);
      for (const slot& each : old)
        if (each.number != vacant)
          put(each);
    }
    put({static_cast<std::uint32_t>(hash), number});
  }

  [[nodiscard]] std::size_t bytes() const noexcept { return slots_.size() * sizeof(slot); }

private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};
  static constexpr std::size_t smallest = 16;

  struct slot {
    std::uint32_t tag = 0;
    std::uint32_t number = vacant;
  };

  [[nodiscard]] std::size_t mask() const noexcept { return slots_.size() - 1; }

  void put(slot entry) noexcept {
    std::size_t at = entry.tag & mask();
    while (slots_[at].number != vacant)
      at = (at + stride_) & mask();
    slots_[at] = entry;
  }

  std::vector<slot> slots_;
  std::size_t count_ = 0;
  std::size_t stride_;
};

} // namespace pnslice::detail

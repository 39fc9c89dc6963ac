// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/id_set.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace pnslice::detail {

/// Visit marks. Emptying them costs in proportion to the marks, not to the net. Each is a byte, as
/// setting neighbouring bits makes each store wait for the one before.
template <dense_id Id>
class mark_set {
public:
  explicit mark_set(std::size_t id_count)
      : marks_((id_count / block_bits + 1) * block_bits), is_touched_(marks_.size() / block_bits),
        touched_(is_touched_.size()) {}

  [[nodiscard]] bool contains(Id id) const noexcept { return marks_[index(id)] == mark::set; }

  [[nodiscard]] bool empty() const noexcept { return touched_count_ == 0; }

  /// Whether the id is new.
  bool insert(Id id) noexcept {
    if (contains(id))
      return false;
    marks_[index(id)] = mark::set;
    if (const std::uint32_t block = index(id) / block_bits; is_touched_[block] == mark::unset)
        [[unlikely]] {
      is_touched_[block] = mark::set;
      touched_[touched_count_++] = block;
    }
    return true;
  }

  void clear() noexcept {
    for (std::uint32_t i = 0; i < touched_count_; ++i) {
      std::fill_n(&marks_[std::size_t{touched_[i]} * block_bits], block_bits, mark::unset);
      is_touched_[touched_[i]] = mark::unset;
    }
    touched_count_ = 0;
  }

  /// Moves the marks into a set.
  [[nodiscard, gnu::noinline]] id_set<Id> take() {
    id_set<Id> result;
    auto& blocks = id_set_access::blocks(result);
    blocks.reserve(touched_count_);
    if (touched_count_ > is_touched_.size() / sweep_beats_sort) {
      for (std::uint32_t number = 0; number < is_touched_.size(); ++number)
        if (is_touched_[number] == mark::set)
          blocks.push_back(block(number));
    } else {
      std::sort(touched_.begin(), touched_.begin() + touched_count_);
      for (std::uint32_t i = 0; i < touched_count_; ++i)
        blocks.push_back(block(touched_[i]));
    }
    clear();
    return result;
  }

private:
  static constexpr std::size_t sweep_beats_sort = 16;

  /// Unlike a plain byte, it aliases nothing.
  enum class mark : std::uint8_t { unset, set };

  [[nodiscard]] id_block block(std::uint32_t number) const noexcept {
    // The product has the lowest bits of eight bytes side by side in its highest.
    constexpr std::uint64_t gather =
        std::endian::native == std::endian::little ? 0x0102040810204080U : 0x8040201008040201U;
    id_block found{number};
    for (std::uint32_t first = 0; first < block_bits; first += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, &marks_[std::size_t{number} * block_bits + first], sizeof eight);
      found.bits |= (eight * gather >> 56U) << first;
    }
    return found;
  }

  std::vector<mark> marks_;
  std::vector<mark> is_touched_;
  std::vector<std::uint32_t> touched_;
  std::uint32_t touched_count_ = 0;
};

} // namespace pnslice::detail

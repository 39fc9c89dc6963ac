// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/core/detail/hash_index.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace pnslice::detail {

/// Numbers records of a fixed count of words, in the order in which they first come.
///
/// Records lie in pages and never move. The hash table is flat, and is rebuilt from the records
/// when it grows, so that the old and the new one never take memory together.
class word_table {
public:
  word_table(std::size_t width, budget& meter)
      : meter_(&meter), width_(width),
        page_shift_(
            static_cast<unsigned>(std::bit_width(std::max<std::size_t>(page_words / width, 1))) -
            1),
        pages_(meter.memory()), slots_(first_slots, meter.memory()) {}

  [[nodiscard]] std::uint32_t size() const noexcept { return size_; }

  [[nodiscard]] const std::uint64_t* operator[](std::uint32_t number) const noexcept {
    return pages_[number >> page_shift_].data() + (number & ((1U << page_shift_) - 1)) * width_;
  }

  [[nodiscard]] std::uint64_t hash(const std::uint64_t* record) const noexcept {
    std::uint64_t state = 0;
    for (std::size_t i = 0; i < width_; ++i) {
      state = (state ^ record[i]) * 0x9E3779B97F4A7C15U;
      state ^= state >> 29U;
    }
    return scramble(state);
  }

  // A look-up misses the cache twice. These let a caller overlap the misses of several.
  void prefetch_slot(std::uint64_t record_hash) const noexcept {
    __builtin_prefetch(&slots_[record_hash & mask()]);
  }
  void prefetch_record(std::uint64_t record_hash) const noexcept {
    if (const std::uint64_t slot = slots_[record_hash & mask()];
        slot != 0 && same_tag(slot, record_hash))
      __builtin_prefetch((*this)[number_in(slot)]);
  }

  /// The record's number; it is new if that equals the size() before.
  std::uint32_t insert(const std::uint64_t* record, std::uint64_t record_hash) {
    std::size_t at = record_hash & mask();
    for (; slots_[at] != 0; at = (at + 1) & mask())
      if (same_tag(slots_[at], record_hash) && equals(record, (*this)[number_in(slots_[at])]))
        return number_in(slots_[at]);
    return append(record, record_hash, at);
  }

private:
  static constexpr std::size_t page_words = 2048;
  static constexpr std::size_t first_slots = 64;
  static constexpr std::uint64_t tag_bits = 0xFFFFFFFF00000000U;
  /// Searches keep the highest numbers for their own marks.
  static constexpr std::uint32_t most_records = 0xFFFFFF00U;

  // A slot is the upper half of the hash and the record's number plus 1; 0 is vacant.
  static bool same_tag(std::uint64_t slot, std::uint64_t record_hash) noexcept {
    return ((slot ^ record_hash) & tag_bits) == 0;
  }
  static std::uint32_t number_in(std::uint64_t slot) noexcept {
    return static_cast<std::uint32_t>(slot) - 1;
  }
  static std::uint64_t slot_for(std::uint32_t number, std::uint64_t record_hash) noexcept {
    return (record_hash & tag_bits) | (number + 1);
  }

  [[nodiscard]] std::size_t mask() const noexcept { return slots_.size() - 1; }

  [[nodiscard]] bool equals(const std::uint64_t* a, const std::uint64_t* b) const noexcept {
    std::uint64_t difference = 0;
    for (std::size_t i = 0; i < width_; ++i)
      difference |= a[i] ^ b[i];
    return difference == 0;
  }

  std::uint32_t append(const std::uint64_t* record, std::uint64_t record_hash, std::size_t at) {
    if (size_ == most_records)
      throw search_stopped{
          {unknown::cause::memory_limit, "the search holds as many markings as it can number"}};
    if ((size_ >> page_shift_) == pages_.size())
      pages_.emplace_back(width_ << page_shift_);
    std::copy_n(record, width_,
                pages_.back().data() + (size_ & ((1U << page_shift_) - 1)) * width_);
    slots_[at] = slot_for(size_, record_hash);
    if (++size_ > slots_.size() / 4 * 3)
      grow();
    return size_ - 1;
  }

  void grow() {
    constexpr std::uint32_t lookahead = 16;
    const std::size_t count = 2 * slots_.size();
    slots_ = std::pmr::vector<std::uint64_t>(meter_->memory());
    meter_->fill(slots_, count);
    for (std::uint32_t number = 0; number < size_; ++number) {
      meter_->spend(1);
      if (size_ - number > lookahead)
        prefetch_slot(hash((*this)[number + lookahead]));
      const std::uint64_t record_hash = hash((*this)[number]);
      std::size_t at = record_hash & mask();
      while (slots_[at] != 0)
        at = (at + 1) & mask();
      slots_[at] = slot_for(number, record_hash);
    }
  }

  budget* meter_;
  std::size_t width_;
  unsigned page_shift_;
  std::uint32_t size_ = 0;
  std::pmr::vector<std::pmr::vector<std::uint64_t>> pages_;
  std::pmr::vector<std::uint64_t> slots_;
};

} // namespace pnslice::detail

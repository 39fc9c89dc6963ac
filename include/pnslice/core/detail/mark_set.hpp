// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/id_set.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace pnslice::detail {

/// Visit marks. Emptying them costs in proportion to the marks, not to the net.
template <dense_id Id>
class mark_set {
public:
  explicit mark_set(std::size_t id_count)
      : words_(id_count / block_bits + 1), touched_(words_.size()) {}

  [[nodiscard]] bool contains(Id id) const noexcept {
    const id_block wanted = block_of(id);
    return (words_[wanted.number] & wanted.bits) != 0;
  }

  /// Whether the id is new.
  bool insert(Id id) noexcept {
    const id_block added = block_of(id);
    const std::uint64_t word = words_[added.number];
    if ((word & added.bits) != 0)
      return false;
    if (word == 0) [[unlikely]]
      touched_[touched_count_++] = added.number;
    words_[added.number] = word | added.bits;
    return true;
  }

  void clear() noexcept {
    for (std::uint32_t i = 0; i < touched_count_; ++i)
      words_[touched_[i]] = 0;
    touched_count_ = 0;
  }

  /// Moves the marks into a set.
  [[nodiscard, gnu::noinline]] id_set<Id> take() {
    id_set<Id> result;
    auto& blocks = id_set_access::blocks(result);
    blocks.reserve(touched_count_);
    if (touched_count_ > words_.size() / sweep_beats_sort) {
      for (std::uint32_t number = 0; number < words_.size(); ++number)
        if (words_[number] != 0)
          blocks.push_back({number, words_[number]});
    } else {
      std::sort(touched_.begin(), touched_.begin() + touched_count_);
      for (std::uint32_t i = 0; i < touched_count_; ++i)
        blocks.push_back({touched_[i], words_[touched_[i]]});
    }
    clear();
    return result;
  }

private:
  static constexpr std::size_t sweep_beats_sort = 16;

  std::vector<std::uint64_t> words_;
  std::vector<std::uint32_t> touched_;
  std::uint32_t touched_count_ = 0;
};

} // namespace pnslice::detail

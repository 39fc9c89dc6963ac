// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <vector>

namespace pnslice {
namespace detail {

inline constexpr std::uint32_t block_bits = 64;

/// The members of a set among the ids from `64 * number` on.
struct id_block {
  std::uint32_t number = 0;
  std::uint64_t bits = 0;

  friend bool operator==(const id_block&, const id_block&) = default;
};

template <dense_id Id>
[[nodiscard]] constexpr id_block block_of(Id id) noexcept {
  return {index(id) / block_bits, std::uint64_t{1} << (index(id) % block_bits)};
}

struct id_set_access;

} // namespace detail

/// An ordered set of ids. It is a bit set without its empty words, so that a small set in a huge
/// net and a set that covers the net are both cheap.
template <dense_id Id>
class id_set {
  using block = detail::id_block;

public:
  using value_type = Id;

  class iterator {
  public:
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;
    using value_type = Id;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Id;

    iterator() = default;

    Id operator*() const noexcept {
      return Id{at_->number * detail::block_bits +
                static_cast<std::uint32_t>(std::countr_zero(left_))};
    }
    iterator& operator++() noexcept {
      left_ &= left_ - 1;
      if (left_ == 0 && ++at_ != end_)
        left_ = at_->bits;
      return *this;
    }
    iterator operator++(int) noexcept {
      const iterator before = *this;
      ++*this;
      return before;
    }
    friend bool operator==(const iterator& a, const iterator& b) noexcept {
      return a.left_ == b.left_ && a.at_ == b.at_;
    }

  private:
    friend id_set;
    iterator(const block* at, const block* end) noexcept
        : at_(at), end_(end), left_(at == end ? 0 : at->bits) {}

    const block* at_ = nullptr;
    const block* end_ = nullptr;
    std::uint64_t left_ = 0;
  };
  using const_iterator = iterator;

  id_set() = default;
  id_set(std::initializer_list<Id> ids) : id_set(std::vector<Id>(ids)) {}
  /// From ids in any order, with or without repeats.
  explicit id_set(std::vector<Id> ids) {
    std::sort(ids.begin(), ids.end());
    for (const Id id : ids)
      insert(id);
  }

  /// Constant time in ascending order, linear otherwise.
  void insert(Id id) {
    const block added = detail::block_of(id);
    if (!blocks_.empty() && blocks_.back().number == added.number)
      blocks_.back().bits |= added.bits;
    else
      insert_block(added);
  }

  [[nodiscard]] bool contains(Id id) const noexcept {
    const block wanted = detail::block_of(id);
    return (bits_at(wanted.number) & wanted.bits) != 0;
  }
  [[nodiscard]] bool empty() const noexcept { return blocks_.empty(); }
  /// Counts, at 64 ids a step.
  [[nodiscard]] std::size_t size() const noexcept {
    std::size_t count = 0;
    for (const block& each : blocks_)
      count += static_cast<std::size_t>(std::popcount(each.bits));
    return count;
  }
  [[nodiscard]] iterator begin() const noexcept { return {blocks_.data(), blocks_end()}; }
  [[nodiscard]] iterator end() const noexcept { return {blocks_end(), blocks_end()}; }

  [[nodiscard]] bool is_subset_of(const id_set& other) const noexcept {
    return std::all_of(blocks_.begin(), blocks_.end(), [&](const block& each) {
      return (each.bits & ~other.bits_at(each.number)) == 0;
    });
  }

  friend id_set operator|(const id_set& a, const id_set& b) {
    id_set both;
    both.blocks_.reserve(std::max(a.blocks_.size(), b.blocks_.size()));
    auto next = b.blocks_.begin();
    for (block each : a.blocks_) {
      for (; next != b.blocks_.end() && next->number <= each.number; ++next) {
        if (next->number == each.number)
          each.bits |= next->bits;
        else
          both.blocks_.push_back(*next);
      }
      both.blocks_.push_back(each);
    }
    both.blocks_.insert(both.blocks_.end(), next, b.blocks_.end());
    return both;
  }
  friend id_set operator&(const id_set& a, const id_set& b) { return a.masked(b, 0); }
  friend id_set operator-(const id_set& a, const id_set& b) {
    return a.masked(b, ~std::uint64_t{0});
  }
  friend bool operator==(const id_set&, const id_set&) = default;

private:
  friend detail::id_set_access;

  [[nodiscard]] const block* blocks_end() const noexcept { return blocks_.data() + blocks_.size(); }

  void insert_block(block added) {
    const std::size_t at = blocks_.empty() || blocks_.back().number < added.number
                               ? blocks_.size()
                               : position(added.number);
    if (at != blocks_.size() && blocks_[at].number == added.number)
      blocks_[at].bits |= added.bits;
    else
      blocks_.insert(blocks_.begin() + static_cast<std::ptrdiff_t>(at), added);
  }

  /// The first block whose number is not less than `number`.
  [[nodiscard]] std::size_t position(std::uint32_t number) const noexcept {
    if (number < blocks_.size() && blocks_[number].number == number)
      return number; // No word before it is empty, as in most large slices.
    const auto found = std::partition_point(
        blocks_.begin(), blocks_.end(), [&](const block& each) { return each.number < number; });
    return static_cast<std::size_t>(found - blocks_.begin());
  }

  [[nodiscard]] std::uint64_t bits_at(std::uint32_t number) const noexcept {
    const std::size_t at = position(number);
    return at < blocks_.size() && blocks_[at].number == number ? blocks_[at].bits : 0;
  }

  [[nodiscard]] id_set masked(const id_set& mask, std::uint64_t flip) const {
    id_set result;
    for (const block& each : blocks_)
      if (const std::uint64_t bits = each.bits & (mask.bits_at(each.number) ^ flip); bits != 0)
        result.blocks_.push_back({each.number, bits});
    return result;
  }

  std::vector<block> blocks_;
};

using place_set = id_set<place_id>;
using transition_set = id_set<transition_id>;

namespace detail {

struct id_set_access {
  /// Blocks must stay in ascending order, and none may be empty.
  template <dense_id Id>
  static std::vector<id_block>& blocks(id_set<Id>& set) noexcept {
    return set.blocks_;
  }

  /// Asks in ascending order.
  template <dense_id Id, class Goes>
  static void erase_if(id_set<Id>& set, Goes goes) {
    for (id_block& each : set.blocks_) {
      std::uint64_t staying = 0;
      for (std::uint64_t left = each.bits; left != 0; left &= left - 1)
        if (!goes(
                Id{each.number * block_bits + static_cast<std::uint32_t>(std::countr_zero(left))}))
          staying |= left & (~left + 1);
      each.bits = staying;
    }
    std::erase_if(set.blocks_, [](const id_block& each) { return each.bits == 0; });
  }

  template <dense_id Id>
  static bool all_below(const id_set<Id>& set, std::size_t count) noexcept {
    if (set.empty())
      return true;
    const id_block& last = set.blocks_.back();
    return std::size_t{last.number} * block_bits +
               static_cast<std::size_t>(std::bit_width(last.bits)) <=
           count;
  }
};

} // namespace detail
} // namespace pnslice

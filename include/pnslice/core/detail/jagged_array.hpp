// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace pnslice::detail {

/// Rows of different lengths in one allocation. It holds fewer than 2^32 items.
template <class Item>
class jagged_array {
public:
  /// Groups items by row, keeping their order. `generate(emit)` is run twice and must call
  /// `emit(row, item)` the same way each time.
  template <class Generate>
  [[nodiscard]] static jagged_array grouped(std::size_t rows, Generate generate) {
    jagged_array result;
    auto& starts = result.starts_;
    starts.assign(rows + 2, 0);
    generate([&](std::size_t row, const Item& /*item*/) { ++starts[row + 2]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    result.items_.resize(starts.back());
    generate([&](std::size_t row, const Item& item) { result.items_[starts[row + 1]++] = item; });
    starts.pop_back();
    return result;
  }

  /// Adds an item to the row that the next end_row() completes.
  void push(const Item& item) { items_.push_back(item); }
  void end_row() {
    if (starts_.empty())
      starts_.push_back(0);
    starts_.push_back(static_cast<std::uint32_t>(items_.size()));
  }

  void add_row(std::span<const Item> row) {
    items_.insert(items_.end(), row.begin(), row.end());
    end_row();
  }

  [[nodiscard]] std::size_t rows() const noexcept {
    return starts_.empty() ? 0 : starts_.size() - 1;
  }
  [[nodiscard]] std::size_t item_count() const noexcept { return items_.size(); }

  [[nodiscard]] std::span<const Item> operator[](std::size_t row) const noexcept {
    return {items_.data() + starts_[row], items_.data() + starts_[row + 1]};
  }
  [[nodiscard]] std::span<Item> operator[](std::size_t row) noexcept {
    return {items_.data() + starts_[row], items_.data() + starts_[row + 1]};
  }

  /// The items of `count` rows.
  [[nodiscard]] std::span<const Item> joined(std::size_t first, std::size_t count) const noexcept {
    return {items_.data() + starts_[first], items_.data() + starts_[first + count]};
  }

  void reserve(std::size_t rows, std::size_t items) {
    starts_.reserve(rows + 1);
    items_.reserve(items);
  }

private:
  std::vector<std::uint32_t> starts_;
  std::vector<Item> items_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/detail/terms.hpp>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace pnslice::detail::colour {

/// A number for some of a place's colours: in an array if the colours are few.
class colour_map {
public:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  explicit colour_map(code colour_count)
      : dense_size_(colour_count <= most_dense ? colour_count : 0) {}

  [[nodiscard]] std::uint32_t find(code colour) const {
    if (dense_size_ != 0)
      return dense_.empty() ? none : dense_[colour];
    const auto found = sparse_.find(colour);
    return found == sparse_.end() ? none : found->second;
  }

  /// `none` erases.
  void set(code colour, std::uint32_t number) {
    if (dense_size_ != 0) {
      if (dense_.empty())
        dense_.assign(dense_size_, none);
      dense_[colour] = number;
    } else if (number == none) {
      sparse_.erase(colour);
    } else {
      sparse_[colour] = number;
    }
  }

private:
  static constexpr code most_dense = 1U << 16U;

  code dense_size_;
  std::vector<std::uint32_t> dense_;
  std::unordered_map<code, std::uint32_t> sparse_;
};

} // namespace pnslice::detail::colour

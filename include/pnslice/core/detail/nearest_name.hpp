// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/text.hpp>
#include <pnslice/core/error.hpp>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail {

/// Finds the known name that a mistyped one most resembles.
class nearest_name {
public:
  explicit nearest_name(std::string_view typed) : typed_(typed) {}

  void consider(std::string_view candidate) {
    if (candidate.empty())
      return;
    if (const std::size_t distance = distance_to(candidate); distance < best_distance_) {
      best_distance_ = distance;
      best_ = candidate;
    }
  }

  /// Such as "unknown place 'P66'; did you mean 'P6'?".
  [[nodiscard]] std::string complaint(std::string_view what) const {
    const std::string message = "unknown " + std::string(what) + ' ' + quote(typed_);
    return best_.empty() ? message : message + "; did you mean " + quote(best_) + '?';
  }

private:
  /// Keeps the quadratic comparison cheap, whatever the input.
  static constexpr std::size_t compared_length = 64;

  /// Levenshtein distance, ignoring case.
  std::size_t distance_to(std::string_view candidate) {
    const std::string_view typed = std::string_view(typed_).substr(0, compared_length);
    row_.resize(typed.size() + 1);
    std::iota(row_.begin(), row_.end(), std::size_t{0});
    for (const char c : candidate.substr(0, compared_length)) {
      std::size_t diagonal = row_[0]++;
      for (std::size_t i = 1; i < row_.size(); ++i) {
        const std::size_t replaced = diagonal + (to_lower(c) == to_lower(typed[i - 1]) ? 0 : 1);
        diagonal = row_[i];
        row_[i] = std::min({replaced, row_[i] + 1, row_[i - 1] + 1});
      }
    }
    return row_.back();
  }

  std::string typed_;
  std::string best_;
  std::size_t best_distance_ = std::numeric_limits<std::size_t>::max();
  std::vector<std::size_t> row_;
};

/// Where a name stands in a list. Throws an input_error that suggests the nearest.
[[nodiscard]] inline std::size_t
position_of(std::string_view name, std::span<const std::string_view> names, std::string_view what) {
  nearest_name nearest(name);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name)
      return i;
    nearest.consider(names[i]);
  }
  throw input_error(nearest.complaint(what));
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/text.hpp>
#include <pnslice/core/error.hpp>

#include <algorithm>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Finds the known name that a mistyped one most resembles, if one is a slip or two away.
class nearest_name {
public:
  explicit nearest_name(std::string_view typed)
      : typed_(typed), best_distance_(std::min((typed.size() + 1) / 3, most_slips) + 1) {}

  void consider(std::string_view candidate) {
    if (candidate.empty())
      return;
    if (const std::size_t distance = distance_to(candidate); distance < best_distance_) {
      best_distance_ = distance;
      best_ = candidate;
    }
  }

  [[nodiscard]] bool has_found() const noexcept { return !best_.empty(); }

  /// Such as "unknown place 'P66'; did you mean 'P6'?".
  [[nodiscard]] std::string complaint(std::string_view what) const {
    const std::string message =
        "unknown " + std::string(what) + ' ' + quote(typed_) + hidden_fault(typed_);
    return has_found() ? message + "; did you mean " + quote(best_) + '?' : message;
  }

private:
  static constexpr std::size_t most_slips = 3;
  /// Keeps the quadratic comparison cheap, whatever the input.
  static constexpr std::size_t longest_difference = 64;

  static bool same(char a, char b) noexcept { return to_lower(a) == to_lower(b); }

  /// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
  std::size_t distance_to(std::string_view candidate) {
    std::string_view typed = typed_;
    for (; !typed.empty() && !candidate.empty() && same(typed[0], candidate[0]);
         typed.remove_prefix(1))
      candidate.remove_prefix(1);
    const std::size_t longer = std::max(typed.size(), candidate.size());
    if (longer - std::min(typed.size(), candidate.size()) >= best_distance_)
      return best_distance_;
    for (; !typed.empty() && !candidate.empty() && same(typed.back(), candidate.back());
         typed.remove_suffix(1))
      candidate.remove_suffix(1);
    if (typed.size() > longest_difference)
      return best_distance_;

    for (std::vector<std::size_t>* each : {&row_, &above_, &two_above_})
      each->resize(typed.size() + 1);
    std::iota(row_.begin(), row_.end(), std::size_t{0});
    for (std::size_t c = 0; c < candidate.size(); ++c) {
      std::swap(two_above_, above_);
      std::swap(above_, row_);
      row_[0] = c + 1;
      for (std::size_t t = 0; t < typed.size(); ++t) {
        row_[t + 1] = std::min(
            {above_[t] + (same(candidate[c], typed[t]) ? 0 : 1), above_[t + 1] + 1, row_[t] + 1});
        if (c != 0 && t != 0 && same(candidate[c], typed[t - 1]) &&
            same(candidate[c - 1], typed[t]))
          row_[t + 1] = std::min(row_[t + 1], two_above_[t - 1] + 1);
      }
    }
    return row_.back();
  }

  std::string typed_;
  std::string best_;
  std::size_t best_distance_;
  std::vector<std::size_t> row_;
  std::vector<std::size_t> above_;
  std::vector<std::size_t> two_above_;
};

/// Where a name stands in a list. Throws an input_error that suggests the nearest, or else gives
/// the choices if they are few.
[[nodiscard]] inline std::size_t
position_of(std::string_view name, std::span<const std::string_view> names, std::string_view what) {
  constexpr std::size_t most_listed = 16;
  nearest_name nearest(name);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name)
      return i;
    nearest.consider(names[i]);
  }
  std::string message = nearest.complaint(what);
  if (!nearest.has_found() && names.size() <= most_listed)
    for (std::size_t i = 0; i < names.size(); ++i)
      message += (i == 0 ? "; the choices are " : ", ") + one_line(names[i]);
  throw input_error(message);
}

} // namespace pnslice::detail

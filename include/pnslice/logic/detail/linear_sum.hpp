// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/logic/formula.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// One side of a comparison, as the parsers build it. Overflow throws input_error.
struct linear_sum {
  std::vector<term> terms{};
  wide_int constant = 0;

  void add(const linear_sum& other, wide_int times = 1) {
    for (const term& each : other.terms)
      terms.push_back(
          {each.place, static_cast<std::int32_t>(
                           product(each.factor, times, std::numeric_limits<std::int32_t>::max()))});
    constant = product(constant + product(other.constant, times, most_constant), 1, most_constant);
  }

  /// One of the two must be a constant.
  [[nodiscard]] linear_sum times(const linear_sum& other) const {
    if (!terms.empty() && !other.terms.empty())
      throw input_error("places cannot be multiplied with each other");
    linear_sum result;
    result.add(terms.empty() ? other : *this, terms.empty() ? constant : other.constant);
    return result;
  }

  [[nodiscard]] formula compared(comparison how, const linear_sum& right) const {
    linear_sum difference = *this;
    difference.add(right, -1);
    return formula::compare(difference.terms, how, -difference.constant);
  }

private:
  static constexpr wide_int most_constant = wide_int{1} << 100U;

  static wide_int product(wide_int a, wide_int b, wide_int most) {
    if (a != 0 && std::max(b, -b) > most / std::max(a, -a))
      throw input_error("this number is too large; a place's factor must fit in 32 bits");
    return a * b;
  }
};

struct terms_order {
  bool operator()(const std::vector<term>& a, const std::vector<term>& b) const {
    return std::ranges::lexicographical_compare(a, b, [](const term& x, const term& y) {
      return std::pair(x.place, x.factor) < std::pair(y.place, y.factor);
    });
  }
};

template <has_marking Net>
[[nodiscard]] wide_int initial_value(const Net& net, const std::vector<term>& terms) {
  wide_int sum = 0;
  for (const term& each : terms)
    sum += wide_int{net.initial_tokens(each.place)} * each.factor;
  return sum;
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/firing/detail/time_rule.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// An upper limit on a difference, in a rule's units: twice the number, plus 1 if it may be met. A
/// lesser one is tighter.
using time_bound = std::int64_t;

inline constexpr time_bound no_time_bound = time_bound{1} << 62U;
inline constexpr time_bound at_most_zero = 1;

[[nodiscard]] constexpr time_bound sum_of(time_bound a, time_bound b) noexcept {
  return a == no_time_bound || b == no_time_bound ? no_time_bound : a + b - ((a | b) & 1);
}

/// The bound on the opposite difference that holds wherever this one fails.
[[nodiscard]] constexpr time_bound opposite_of(time_bound limit) noexcept {
  return 1 - limit;
}

[[nodiscard]] inline std::int64_t in_units(exact_time value, const time_rule& times) {
  return static_cast<std::int64_t>(value.ticks() / times.unit.ticks());
}

/// A window as bounds on a clock's negative and on the clock.
struct clock_range {
  time_bound below = at_most_zero;
  time_bound above = no_time_bound;

  [[nodiscard]] static clock_range of(const window& values, const time_rule& times) {
    return {-2 * in_units(values.least, times) + (values.starts_open ? 0 : 1),
            values.most ? 2 * in_units(*values.most, times) + (values.ends_open ? 0 : 1)
                        : no_time_bound};
  }
};

/// A convex set of clock values, as the tightest bounds on all their differences. Clocks count from
/// 1, and clock 0 is always 0.
class zone {
public:
  /// All clocks are 0.
  explicit zone(std::size_t clocks) : size_(clocks + 1), bounds_(size_ * size_, at_most_zero) {}
  zone(std::size_t clocks, std::span<const time_bound> bounds)
      : size_(clocks + 1), bounds_(bounds.begin(), bounds.end()) {}

  [[nodiscard]] std::size_t clock_count() const noexcept { return size_ - 1; }
  [[nodiscard]] std::span<const time_bound> bounds() const noexcept { return bounds_; }
  /// On clock `i` less clock `j`.
  [[nodiscard]] time_bound operator()(std::size_t i, std::size_t j) const {
    return bounds_[i * size_ + j];
  }

  [[nodiscard]] bool meets(std::size_t clock, clock_range range) const {
    return sum_of((*this)(clock, 0), range.below) >= at_most_zero &&
           sum_of((*this)(0, clock), range.above) >= at_most_zero;
  }

  /// False if nothing would be left. The zone then stays as it was.
  [[nodiscard]] bool limit(std::size_t i, std::size_t j, time_bound most) {
    if (most >= at(i, j))
      return true;
    if (sum_of(most, at(j, i)) < at_most_zero)
      return false;
    for (std::size_t from = 0; from < size_; ++from)
      if (const time_bound lead = sum_of(at(from, i), most); lead < at(from, j))
        for (std::size_t to = 0; to < size_; ++to)
          at(from, to) = std::min(at(from, to), sum_of(lead, at(j, to)));
    return true;
  }

  [[nodiscard]] bool limit(std::size_t clock, clock_range range) {
    return limit(0, clock, range.below) && limit(clock, 0, range.above);
  }

  /// With each new clock at the value of an old one. Throws search_stopped before sums can
  /// overflow.
  [[nodiscard]] zone with_clocks(std::span<const std::uint32_t> origins) const {
    constexpr time_bound most_exact = time_bound{1} << 58U;
    zone made(origins.size());
    for (std::size_t i = 0; i < made.size_; ++i) {
      const time_bound* const row = &bounds_[(i == 0 ? 0 : origins[i - 1]) * size_];
      made.at(i, 0) = row[0];
      for (std::size_t j = 1; j < made.size_; ++j)
        made.at(i, j) = row[origins[j - 1]];
      if (made.at(0, i) < -most_exact || (row[0] > most_exact && row[0] != no_time_bound))
        throw search_stopped{{unknown::cause::overflow, "a time overflows 64 bits"}};
    }
    return made;
  }

  /// Adds all later values. With `stopped` clocks, it may add more than those.
  void elapse(std::span<const std::uint32_t> stopped) {
    for (std::size_t i = 1; i < size_; ++i) {
      if (std::ranges::count(stopped, i) != 0)
        continue;
      at(i, 0) = no_time_bound;
      for (const std::uint32_t j : stopped)
        at(i, j) = no_time_bound;
    }
  }

  /// The values of `all` that time can bring into this zone, which is a part of it.
  [[nodiscard]] zone past_within(zone all) const {
    for (std::size_t i = 1; i < size_; ++i)
      for (std::size_t j = 0; j < size_; ++j)
        static_cast<void>(all.limit(i, j, (*this)(i, j)));
    return all;
  }

  /// Appends zones that together have the values that are here and not in `other`.
  void add_difference(const zone& other, std::vector<zone>& parts) && {
    for (std::size_t i = 0; i < size_; ++i)
      for (std::size_t j = 0; j < size_; ++j) {
        if (other(i, j) >= at(i, j))
          continue;
        if (zone outside = *this; outside.limit(j, i, opposite_of(other(i, j))))
          parts.push_back(std::move(outside));
        if (!limit(i, j, other(i, j)))
          return;
      }
  }

private:
  time_bound& at(std::size_t i, std::size_t j) { return bounds_[i * size_ + j]; }

  std::size_t size_;
  std::vector<time_bound> bounds_;
};

/// The greatest constants that each clock is compared with, from below and from above.
class clock_horizons {
public:
  /// It is not compared at all; and every constant matters.
  static constexpr std::int64_t none = -1;
  static constexpr std::int64_t endless = std::int64_t{1} << 59U;

  void clear() { clocks_.resize(1); }
  void add(std::int64_t lower, std::int64_t upper) { clocks_.emplace_back(lower, upper); }

  /// Whether for each value of one zone, the other has one that can do as much (Herbreteau,
  /// Srivathsan and Walukiewicz, 2012). Only finitely many zones differ by this, so none needs
  /// widening.
  [[nodiscard]] bool is_simulated(std::span<const time_bound> small,
                                  std::span<const time_bound> large) const {
    const std::size_t size = clocks_.size();
    for (std::size_t y = 0; y < size; ++y) {
      if (clocks_[y].first == none)
        continue;
      for (std::size_t x = 0; x < size; ++x)
        if (const time_bound other = large[y * size + x];
            other < small[y * size + x] && clocks_[x].second != none &&
            small[x] > -2 * clocks_[x].second && sum_of(other, -2 * clocks_[y].first) < small[x])
          return false;
    }
    return true;
  }

private:
  std::vector<std::pair<std::int64_t, std::int64_t>> clocks_{{0, 0}};
};

} // namespace pnslice::detail

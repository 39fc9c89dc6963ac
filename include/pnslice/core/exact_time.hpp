// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/error.hpp>
#include <pnslice/core/ids.hpp>

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pnslice {

/// A length of time in the model's own unit, exact to 18 decimals.
class exact_time {
public:
  static constexpr wide_int ticks_per_unit = 1'000'000'000'000'000'000;

  constexpr exact_time() = default;
  constexpr exact_time(std::int64_t whole) : ticks_(whole * ticks_per_unit) {}

  [[nodiscard]] static constexpr exact_time from_ticks(wide_int ticks) {
    exact_time made;
    made.ticks_ = ticks;
    return made;
  }

  /// Such as "2" or "0.25". Nothing for any other text, or for more than 18 digits on one side.
  [[nodiscard]] static constexpr std::optional<exact_time> parse(std::string_view text) {
    const std::size_t point = text.find('.') < text.size() ? text.find('.') : text.size();
    if (point > most_digits || text.size() - point > most_digits + 1 || text.empty() || text == ".")
      return std::nullopt;
    wide_int ticks = 0;
    for (std::size_t at = 0; at <= point + most_digits; ++at) {
      const char digit = at < text.size() ? text[at] : '0';
      if (at != point && (digit < '0' || digit > '9'))
        return std::nullopt;
      ticks = at == point ? ticks : 10 * ticks + (digit - '0');
    }
    return from_ticks(ticks);
  }

  [[nodiscard]] constexpr wide_int ticks() const noexcept { return ticks_; }

  [[nodiscard]] std::string text() const {
    std::string digits;
    for (wide_int left = ticks_ < 0 ? -ticks_ : ticks_; left != 0 || digits.size() <= most_digits;
         left /= 10)
      digits.insert(digits.begin(), static_cast<char>('0' + left % 10));
    digits.insert(digits.size() - most_digits, 1, '.');
    digits.erase(digits.find_last_not_of('0') + 1);
    digits.erase(digits.find_last_not_of('.') + 1);
    return ticks_ < 0 ? '-' + digits : digits;
  }

  /// Throws limit_error on overflow.
  friend exact_time operator+(exact_time a, exact_time b) {
    if (__builtin_add_overflow(a.ticks_, b.ticks_, &a.ticks_))
      throw limit_error("a time is too large to be counted exactly");
    return a;
  }
  friend exact_time operator-(exact_time a, exact_time b) { return a + from_ticks(-b.ticks_); }
  friend auto operator<=>(const exact_time&, const exact_time&) = default; // NOLINT(*-nullptr)

private:
  static constexpr std::size_t most_digits = 18;

  wide_int ticks_ = 0;
};

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/error.hpp>
#include <pnslice/core/ids.hpp>

#include <algorithm>
#include <concepts>
#include <optional>
#include <string>
#include <utility>

namespace pnslice {

struct value_range {
  wide_int least = 0;
  /// Without one, the value may be infinite.
  std::optional<wide_int> most{};
};

namespace detail {
[[nodiscard]] inline value_range common_part(value_range range, const value_range& other) {
  range.least = std::max(range.least, other.least);
  if (other.most)
    range.most = std::min(*other.most, range.most.value_or(*other.most));
  return range;
}
} // namespace detail

/// Why there is no answer.
struct unknown {
  enum class cause {
    time_limit,
    memory_limit,
    work_limit,
    cancelled,
    overflow,
    unsupported,
    tool_failed,
    disagreement
  };

  cause why = cause::unsupported;
  std::string reason;
  /// For a bound, where its value lies.
  std::optional<value_range> interval{};
};

/// A value, or the reason why it is unknown. It has no conversion to bool, so that "unknown"
/// cannot be mistaken for "false".
template <std::movable Value>
class answer {
public:
  answer(Value value) : value_(std::move(value)) {}
  answer(unknown failure) : failure_(std::move(failure)) {}

  [[nodiscard]] bool known() const noexcept { return value_.has_value(); }

  /// Throws `error` with the reason if the value is unknown.
  [[nodiscard]] const Value& value() const& {
    require_known();
    return *value_;
  }
  [[nodiscard]] Value value() && {
    require_known();
    return std::move(*value_);
  }

  /// Meaningful only if the value is unknown.
  [[nodiscard]] const unknown& failure() const noexcept { return failure_; }

private:
  void require_known() const {
    if (!known())
      throw error("the answer is unknown: " + failure_.reason);
  }

  std::optional<Value> value_;
  unknown failure_;
};

} // namespace pnslice

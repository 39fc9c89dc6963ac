// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/bytes/utf8.hpp>

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace pnslice::detail {

/// As a JSON string. Boost.PropertyTree's writer would also quote numbers and booleans.
[[nodiscard]] inline std::string json_quoted(std::string_view text) {
  std::string result = "\"";
  for (const char c : with_valid_utf8(text)) {
    if (c == '"' || c == '\\')
      result += {'\\', c};
    else if (static_cast<unsigned char>(c) < ' ')
      result += fmt::format("\\u{:04x}", int{c});
    else
      result += c;
  }
  return result + '"';
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <boost/locale/utf.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string>
#include <string_view>

namespace pnslice::detail {

namespace utf = boost::locale::utf;

inline void append_utf8(std::string& text, utf::code_point character) {
  utf::utf_traits<char>::encode(character, std::back_inserter(text));
}

/// The length of the longest prefix that is valid UTF-8.
[[nodiscard]] inline std::size_t valid_utf8_length(std::string_view text) noexcept {
  constexpr std::uint64_t high_bits = 0x8080808080808080U;
  const char* at = text.data();
  const char* const end = at + text.size();
  while (at != end) {
    if (std::uint64_t word = 0;
        end - at >= 8 && (std::memcpy(&word, at, 8), (word & high_bits) == 0)) {
      at += 8;
      continue;
    }
    const char* const start = at;
    if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(at, end)))
      return static_cast<std::size_t>(start - text.data());
  }
  return text.size();
}

/// The text with U+FFFD for each byte that is not UTF-8.
[[nodiscard]] inline std::string with_valid_utf8(std::string_view text) {
  std::string valid;
  for (;;) {
    const std::size_t length = valid_utf8_length(text);
    valid += text.substr(0, length);
    if (length == text.size())
      return valid;
    valid += "\xEF\xBF\xBD";
    text.remove_prefix(length + 1);
  }
}

} // namespace pnslice::detail

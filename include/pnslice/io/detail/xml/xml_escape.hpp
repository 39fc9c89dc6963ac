// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/text.hpp>
#include <pnslice/io/detail/bytes/utf8.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace pnslice::detail {

[[nodiscard]] constexpr bool is_xml_character(utf::code_point c) noexcept {
  return c == '\t' || c == '\n' || c == '\r' || (c >= 0x20U && c < 0xD800U) ||
         (c >= 0xE000U && c < 0xFFFEU) || (c >= 0x10000U && c < 0x110000U);
}

/// XML has no way to write most control characters, or bytes that are not UTF-8.
[[nodiscard]] inline bool xml_can_hold(std::string_view text) noexcept {
  for (const char *at = text.data(), *end = at + text.size(); at != end;)
    if (!is_xml_character(utf::utf_traits<char>::decode(at, end)))
      return false;
  return true;
}

/// For an attribute or an element's text. Blanks that a reader would alter become references.
[[nodiscard]] inline std::string xml_escape(std::string_view text) {
  std::string escaped;
  escaped.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '&')
      escaped += "&amp;";
    else if (c == '<')
      escaped += "&lt;";
    else if (c == '>')
      escaped += "&gt;";
    else if (c == '"')
      escaped += "&quot;";
    else if (is_blank(c) && (c != ' ' || i == 0 || i + 1 == text.size()))
      escaped += "&#" + std::to_string(int{c}) + ';';
    else
      escaped += c;
  }
  return escaped;
}

} // namespace pnslice::detail

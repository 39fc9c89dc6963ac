// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail {

[[nodiscard]] constexpr bool is_blank(char c) noexcept {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

[[nodiscard]] constexpr bool is_digit(char c) noexcept {
  return c >= '0' && c <= '9';
}

[[nodiscard]] constexpr bool is_letter(char c) noexcept {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

[[nodiscard]] constexpr bool is_word_byte(char c) noexcept {
  return is_letter(c) || is_digit(c) || c == '_';
}

[[nodiscard]] constexpr char to_lower(char c) noexcept {
  return is_letter(c) ? static_cast<char>(c | ' ') : c;
}

[[nodiscard]] constexpr char to_upper(char c) noexcept {
  return is_letter(c) ? static_cast<char>(c & ~' ') : c;
}

[[nodiscard]] constexpr bool equal_but_for_case(std::string_view a, std::string_view b) noexcept {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return to_lower(x) == to_lower(y); });
}

[[nodiscard]] inline std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower)
    c = to_lower(c);
  return lower;
}

[[nodiscard]] constexpr bool is_number(std::string_view text) noexcept {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

[[nodiscard]] constexpr bool contains(std::string_view text, std::string_view part) noexcept {
  return text.find(part) != std::string_view::npos;
}

template <class... Words>
[[nodiscard]] constexpr bool is_one_of(std::string_view text, const Words&... words) noexcept {
  return ((text == std::string_view(words)) || ...);
}

[[nodiscard]] constexpr std::string_view trim(std::string_view text) noexcept {
  while (!text.empty() && is_blank(text.front()))
    text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back()))
    text.remove_suffix(1);
  return text;
}

/// The trimmed parts between separators, empty ones included.
[[nodiscard]] inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos)
      return parts;
    text.remove_prefix(end + 1);
  }
}

/// Editors and web pages put these where people see a blank.
[[nodiscard]] constexpr bool has_no_break_space(std::string_view text) noexcept {
  return contains(text, "\xC2\xA0") || contains(text, "\xE2\x80\x87") ||
         contains(text, "\xE2\x80\xAF");
}

/// What to add to a complaint about this text, if its fault cannot be seen.
[[nodiscard]] constexpr const char* hidden_fault(std::string_view text) noexcept {
  return has_no_break_space(text) ? "; it holds a no-break space, which is not a blank" : "";
}

/// The text with `%` and two hexadecimal digits for each byte that could end a line, and for each
/// of `also`.
[[nodiscard]] inline std::string one_line(std::string_view text, std::string_view also = "") {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string line;
  for (std::size_t at = 0, escaped_until = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    for (const std::string_view unicode_break : {"\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"})
      if (byte >= 0x80U && text.substr(at).starts_with(unicode_break))
        escaped_until = at + unicode_break.size();
    if (at < escaped_until || byte < ' ' || byte == 0x7FU || contains(also, text.substr(at, 1)))
      line += {'%', digits[byte >> 4U], digits[byte & 15U]};
    else
      line += text[at];
  }
  return line;
}

/// Undoes one_line.
[[nodiscard]] inline std::string unescaped(std::string_view line) {
  std::string text;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char* const digits = line.data() + at + 1;
    unsigned char byte = 0;
    const bool is_escape = line[at] == '%' && at + 2 < line.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += is_escape ? static_cast<char>(byte) : line[at];
    at += is_escape ? 2 : 0;
  }
  return text;
}

/// Nothing unless the whole text is a number of this type.
template <std::integral Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) noexcept {
  Number value = 0;
  const char* const end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, value);
  return parsed.ec == std::errc{} && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

} // namespace pnslice::detail

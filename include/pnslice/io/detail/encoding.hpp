// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/source_text.hpp>
#include <pnslice/core/detail/text.hpp>
#include <pnslice/io/detail/other_formats.hpp>
#include <pnslice/io/detail/text_encoding.hpp>

#include <boost/locale/utf.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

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

[[noreturn]] inline void fail_after(const std::string& name, std::string valid_prefix,
                                    std::string cause) {
  const source_text prefix(name, std::move(valid_prefix));
  prefix.fail(prefix.end(), std::move(cause));
}

[[nodiscard]] inline std::string from_utf16(const std::string& name, std::string_view bytes,
                                            bool big_endian) {
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    const unsigned first = static_cast<unsigned char>(bytes[2 * i]);
    const unsigned second = static_cast<unsigned char>(bytes[2 * i + 1]);
    units[i] = static_cast<char16_t>(big_endian ? first << 8U | second : second << 8U | first);
  }
  std::string text;
  text.reserve(units.size());
  for (auto at = units.cbegin(); at != units.cend();) {
    const utf::code_point character = utf::utf_traits<char16_t>::decode(at, units.cend());
    if (!utf::is_valid_codepoint(character))
      fail_after(name, std::move(text), "the text is not valid UTF-16");
    append_utf8(text, character);
  }
  if (bytes.size() % 2 != 0)
    fail_after(name, std::move(text), "the file is truncated in the middle of a UTF-16 character");
  return text;
}

/// The codes that ISO-8859-1 leaves to control characters are read as Windows-1252, as browsers do.
inline constexpr std::u16string_view windows_codes =
    u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

[[nodiscard]] inline std::string from_latin1(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  for (const char c : bytes) {
    const unsigned byte = static_cast<unsigned char>(c);
    append_utf8(text,
                byte - 0x80U < windows_codes.size() ? unsigned{windows_codes[byte - 0x80U]} : byte);
  }
  return text;
}

/// The encoding that an XML declaration names, in lower case and without punctuation.
[[nodiscard]] inline std::string declared_encoding(std::string_view bytes) {
  constexpr std::size_t longest_declaration = 256;
  std::string_view declaration = trim(bytes.substr(0, longest_declaration));
  declaration = declaration.substr(0, declaration.find("?>"));
  const std::size_t key = declaration.find("encoding");
  const std::size_t open = declaration.find_first_of("\"'", key);
  std::string name;
  if (declaration.starts_with("<?xml") && open != std::string_view::npos)
    for (const char c : declaration.substr(open, declaration.find_first_of("\"'", open + 1) - open))
      if (is_letter(c) || is_digit(c))
        name += to_lower(c);
  return name;
}

/// A file's bytes as UTF-8 without a byte order mark.
[[nodiscard]] inline std::string to_utf8(const std::string& name, std::string bytes,
                                         text_encoding& found) {
  using form = text_encoding::form;
  const std::string_view view = bytes;
  if (view.size() >= 4 && ((view[0] == 0 && view[1] == 0 && view[3] != 0) ||
                           (view[0] != 0 && view[2] == 0 && view[3] == 0)))
    fail_after(name, "", "this is not UTF-8 or UTF-16 text; if it is UTF-32, save it as UTF-8");
  const bool has_wide_mark = view.starts_with("\xFF\xFE") || view.starts_with("\xFE\xFF");
  if (has_wide_mark || (view.size() >= 4 && (view[0] == 0) != (view[1] == 0) &&
                        (view[0] == 0) == (view[2] == 0) && (view[1] == 0) == (view[3] == 0))) {
    const bool big_endian = view[0] == (has_wide_mark ? '\xFE' : '\0');
    found = {big_endian ? form::utf16_big : form::utf16_little, has_wide_mark};
    return from_utf16(name, view.substr(has_wide_mark ? 2 : 0), big_endian);
  }

  std::string encoding = declared_encoding(view);
  if (view.starts_with("\xEF\xBB\xBF")) {
    bytes.erase(0, 3);
    encoding = "utf8";
    found.has_byte_order_mark = true;
  }
  if (is_one_of(encoding, "iso88591", "latin1", "windows1252", "cp1252")) {
    found.units = form::latin1;
    return from_latin1(bytes);
  }
  // A declaration of UTF-16 that could be read here is stale: an editor has converted the file.
  if (!is_one_of(encoding, "", "utf8", "utf16", "ascii", "usascii") &&
      std::ranges::any_of(bytes, [](char c) { return static_cast<unsigned char>(c) >= 0x80U; }))
    fail_after(name, "",
               "the encoding " + quote(encoding) + " is not supported; save the file as UTF-8");
  const std::size_t valid = valid_utf8_length(bytes);
  if (valid == bytes.size())
    return bytes;
  if (encoding.empty()) {
    found.units = form::latin1;
    return from_latin1(bytes);
  }
  bytes.resize(valid);
  fail_after(
      name, std::move(bytes),
      "the text is not valid UTF-8; correct the declared encoding, or save the file as UTF-8");
}

/// Throws parse_error unless the bytes are text in a known encoding.
[[nodiscard]] inline source_text decode_source(std::string name, std::string bytes,
                                               text_encoding& found) {
  if (const auto refusal = refusal_of_bytes(bytes))
    throw parse_error(name, 1, 1, *refusal);
  std::string text = to_utf8(name, std::move(bytes), found);
  source_text source(std::move(name), std::move(text));
  if (const std::size_t nul = source.text().find('\0'); nul != std::string_view::npos)
    source.fail(source.begin() + nul, "this is not a text file: it holds a NUL byte");
  return source;
}

[[nodiscard]] inline source_text decode_source(std::string name, std::string bytes) {
  text_encoding found;
  return decode_source(std::move(name), std::move(bytes), found);
}

/// The reverse of to_utf8, for valid text. Only a character reference in XML can have brought in
/// what ISO-8859-1 lacks, so that becomes one again.
[[nodiscard]] inline std::string from_utf8(std::string text, text_encoding wanted) {
  using form = text_encoding::form;
  if (wanted.has_byte_order_mark)
    text.insert(0, "\xEF\xBB\xBF");
  if (wanted.units == form::utf8)
    return text;
  std::string bytes;
  bytes.reserve(wanted.units == form::latin1 ? text.size() : 2 * text.size());
  for (auto at = text.cbegin(); at != text.cend();) {
    const utf::code_point character = utf::utf_traits<char>::decode_valid(at);
    if (wanted.units != form::latin1) {
      std::array<char16_t, 2> units{};
      const char16_t* const end = utf::utf_traits<char16_t>::encode(character, units.data());
      const unsigned first_shift = wanted.units == form::utf16_big ? 8 : 0;
      for (const char16_t* unit = units.data(); unit != end; ++unit) {
        bytes += static_cast<char>(*unit >> first_shift);
        bytes += static_cast<char>(*unit >> (8 - first_shift));
      }
    } else if (character <= 0xFFU) {
      bytes += static_cast<char>(character);
    } else if (const auto* code = std::ranges::find(windows_codes, character);
               code != windows_codes.end()) {
      bytes += static_cast<char>(0x80 + (code - windows_codes.begin()));
    } else {
      bytes += "&#" + std::to_string(character) + ';';
    }
  }
  return bytes;
}

} // namespace pnslice::detail

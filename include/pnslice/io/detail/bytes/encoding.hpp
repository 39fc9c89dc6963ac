// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/source_text.hpp>
#include <pnslice/core/detail/text.hpp>
#include <pnslice/io/detail/bytes/other_formats.hpp>
#include <pnslice/io/detail/bytes/text_encoding.hpp>
#include <pnslice/io/detail/bytes/utf8.hpp>

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace pnslice::detail {

/// The codes that ISO-8859-1 leaves to control characters are read as Windows-1252, as browsers do.
inline constexpr std::u16string_view windows_codes =
    u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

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

/// By the byte order mark, else the NUL bytes of UTF-16, else the XML declaration. Text without any
/// of those is ISO-8859-1 where it is not UTF-8.
[[nodiscard]] inline text_encoding encoding_of(const std::string& name, std::string_view bytes) {
  using enum text_encoding::form;
  const auto has_nuls = [&](std::string_view pattern) {
    return std::ranges::equal(bytes.substr(0, 4), pattern,
                              [](char byte, char is) { return (byte == 0) == (is == '0'); });
  };
  if (has_nuls("000x") || has_nuls("00xx") || has_nuls("x000") || has_nuls("xx00"))
    throw parse_error(name, 1, 1,
                      "this is not UTF-8 or UTF-16 text; if it is UTF-32, save it as UTF-8");
  if (bytes.starts_with("\xFF\xFE") || has_nuls("x0x0"))
    return {utf16_little, bytes[0] == '\xFF'};
  if (bytes.starts_with("\xFE\xFF") || has_nuls("0x0x"))
    return {utf16_big, bytes[0] == '\xFE'};
  if (bytes.starts_with("\xEF\xBB\xBF"))
    return {utf8, true};
  const std::string declared = declared_encoding(bytes);
  if (is_one_of(declared, "iso88591", "latin1", "windows1252", "cp1252") ||
      (declared.empty() && valid_utf8_length(bytes) != bytes.size()))
    return {latin1};
  // A declaration of UTF-16 that could be read here is stale: an editor has converted the file.
  if (!is_one_of(declared, "", "utf8", "utf16", "ascii", "usascii") &&
      std::ranges::any_of(bytes, [](char c) { return static_cast<unsigned char>(c) >= 0x80U; }))
    throw parse_error(name, 1, 1,
                      "the encoding " + quote(declared) +
                          " is not supported; save the file as UTF-8");
  return {utf8};
}

[[nodiscard]] inline std::string to_utf8(std::string_view bytes, text_encoding::form stored) {
  const std::size_t width = stored == text_encoding::form::latin1 ? 1 : 2;
  const std::size_t low = stored == text_encoding::form::utf16_big ? 1 : 0;
  const auto byte = [&](std::size_t at) { return unsigned{static_cast<unsigned char>(bytes[at])}; };
  std::u16string units;
  for (std::size_t at = 0; at + width <= bytes.size(); at += width)
    units +=
        width == 1 && byte(at) - 0x80U < windows_codes.size()
            ? windows_codes[byte(at) - 0x80U]
            : static_cast<char16_t>(byte(at + low) | (width == 1 ? 0 : byte(at + 1 - low) << 8U));
  return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
}

/// Throws parse_error unless the bytes are text in a known encoding.
[[nodiscard]] inline source_text decode_source(const std::string& name, std::string bytes,
                                               text_encoding& found) try {
  if (const auto refusal = refusal_of_bytes(bytes))
    throw parse_error(name, 1, 1, *refusal);
  found = encoding_of(name, bytes);
  if (found.units >= text_encoding::form::utf16_little && bytes.size() % 2 != 0)
    throw parse_error(name, 1, 1, "the file is truncated in the middle of a UTF-16 character");
  if (found.units != text_encoding::form::utf8)
    bytes = to_utf8(bytes, found.units);
  bytes.erase(0, found.has_byte_order_mark ? 3 : 0);
  source_text source(name, std::move(bytes));
  if (const std::size_t valid = valid_utf8_length(source.text()); valid != source.text().size())
    source.fail(
        source.begin() + valid,
        "the text is not valid UTF-8; correct the declared encoding, or save the file as UTF-8");
  if (const std::size_t nul = source.text().find('\0'); nul != std::string_view::npos)
    source.fail(source.begin() + nul, "this is not a text file: it holds a NUL byte");
  return source;
} catch (const boost::locale::conv::conversion_error&) {
  throw parse_error(name, 1, 1, "the text is not valid UTF-16");
}

[[nodiscard]] inline source_text decode_source(const std::string& name, std::string bytes) {
  text_encoding found;
  return decode_source(name, std::move(bytes), found);
}

/// The reverse of decode_source. Only a character reference in XML can have brought in what
/// ISO-8859-1 lacks, so that becomes one again.
[[nodiscard]] inline std::string from_utf8(std::string text, text_encoding wanted) {
  using enum text_encoding::form;
  text.insert(0, wanted.has_byte_order_mark ? "\xEF\xBB\xBF" : "");
  if (wanted.units == utf8)
    return text;
  std::string bytes;
  if (wanted.units != latin1) {
    const unsigned first = wanted.units == utf16_big ? 8 : 0;
    for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(text))
      bytes += {static_cast<char>(unit >> first), static_cast<char>(unit >> (8 - first))};
    return bytes;
  }
  for (const char32_t character : boost::locale::conv::utf_to_utf<char32_t>(text))
    if (const auto* code = std::ranges::find(windows_codes, character); code != windows_codes.end())
      bytes += static_cast<char>(0x80 + (code - windows_codes.begin()));
    else
      bytes += character <= 0xFFU ? std::string(1, static_cast<char>(character))
                                  : "&#" + std::to_string(character) + ';';
  return bytes;
}

} // namespace pnslice::detail

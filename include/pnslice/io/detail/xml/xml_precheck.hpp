// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/source_text.hpp>
#include <pnslice/core/detail/text.hpp>
#include <pnslice/io/detail/xml/xml_outline.hpp>

#include <array>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Guards RapidXML, which recurses without a limit, allocates some twenty times the size of dense
/// markup, and passes over broken markup. The scan is strict wherever RapidXML is lenient, so that
/// the two cannot disagree about where an element starts or ends.
class xml_precheck {
public:
  /// RapidXML then needs well under the 512 KiB of stack that some threads have.
  static constexpr std::size_t deepest = 1000;

  xml_precheck(const source_text& source, std::size_t most_items)
      : source_(source), at_(source.begin()), most_items_(most_items) {}

  struct findings {
    /// Elements and attributes.
    std::size_t items;
    /// No attribute's value needs decoding.
    bool values_are_plain;
    std::vector<xml_outline::large_element> outline;
  };

  findings run() {
    for (skip_blanks(); *at_ == '<' || skip_text(); skip_blanks()) {
      const char* const start = at_++;
      if (*at_ == '/')
        end_tag(start);
      else if (*at_ == '!' || *at_ == '?')
        other_markup(start);
      else
        start_tag(start);
    }
    if (depth_ != 0)
      truncated();
    return {items_, values_are_plain_, std::move(outline_).take(source_.end())};
  }

private:
  static constexpr std::array<bool, 256> name_bytes = [] {
    std::array<bool, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
      const auto c = static_cast<char>(byte);
      table[byte] = byte >= 0x80U || is_letter(c) || is_digit(c) || c == '_' || c == '-' ||
                    c == '.' || c == ':';
    }
    return table;
  }();

  static constexpr std::array<bool, 256> plain_value_bytes = [] {
    std::array<bool, 256> table{};
    for (std::size_t byte = ' '; byte < table.size(); ++byte)
      table[byte] = byte != '"' && byte != '\'' && byte != '&';
    return table;
  }();

  [[noreturn]] void truncated() const {
    source_.fail(source_.end(),
                 "malformed XML: the file is truncated, or an element is not closed");
  }

  [[noreturn]] void expected(const char* what) const {
    if (at_ == source_.end())
      truncated();
    source_.fail(at_, std::string("malformed XML: expected ") + what);
  }

  bool skip_to(char wanted) noexcept {
    const void* found = std::memchr(at_, wanted, static_cast<std::size_t>(source_.end() - at_));
    if (found != nullptr)
      at_ = static_cast<const char*>(found);
    return found != nullptr;
  }

  bool skip_text() noexcept {
    if (at_ != source_.end())
      outline_.note_text();
    return skip_to('<');
  }

  void skip_blanks() noexcept {
    const char* at = at_;
    while (is_blank(*at))
      ++at;
    at_ = at;
  }

  void name() {
    const char* at = at_;
    while (name_bytes[static_cast<unsigned char>(*at)])
      ++at;
    if (at == at_)
      expected("a name");
    at_ = at;
    ++items_;
    skip_blanks();
  }

  /// Moves from an opening quote to its partner.
  void skip_value() {
    const char* const open = at_;
    const char* at = open + 1;
    while (plain_value_bytes[static_cast<unsigned char>(*at)])
      ++at;
    at_ = at;
    if (*at == *open)
      return;
    values_are_plain_ = false;
    if (!skip_to(*open))
      source_.fail(open, "malformed XML: the file is truncated, or this quote is not closed");
  }

  void start_tag(const char* start) {
    name();
    while (*at_ != '>' && *at_ != '/') {
      name();
      if (*at_ != '=')
        expected("'=' after an attribute's name");
      ++at_;
      skip_blanks();
      if (*at_ != '"' && *at_ != '\'')
        expected("a quoted value");
      skip_value();
      ++at_;
      skip_blanks();
    }
    if (items_ > most_items_)
      source_.fail(start, "the file is too large: the limit is " + std::to_string(most_items_) +
                              " XML elements and attributes");
    if (*at_ == '>' && ++depth_ > deepest)
      source_.fail(start, "the nesting is too deep: the limit is " + std::to_string(deepest) +
                              " XML elements");
    if (*at_ == '>')
      return outline_.open(start, ++at_);
    if (*++at_ != '>')
      expected("'>'");
    outline_.pass(++at_);
  }

  void end_tag(const char* start) {
    if (depth_ == 0)
      source_.fail(start, "malformed XML: this tag closes nothing");
    --depth_;
    if (!skip_to('>'))
      truncated();
    outline_.close(start, ++at_);
  }

  void other_markup(const char* start) {
    const std::string_view rest(start, static_cast<std::size_t>(source_.end() - start));
    const auto skip = [&](std::string_view open, std::string_view close) {
      if (!rest.starts_with(open))
        return false;
      const std::size_t end = rest.find(close, open.size());
      if (end == std::string_view::npos)
        truncated();
      at_ = start + end + close.size();
      return true;
    };
    if (skip("<!--", "-->") || skip("<?", "?>"))
      return;
    ++items_;
    if (skip("<![CDATA[", "]]>"))
      return;
    if (!skip("<!DOCTYPE", ">"))
      expected("a comment, CDATA or DOCTYPE after '<!'");
    // An internal subset can also give attributes defaults, so ignoring it could misread the net.
    if (contains({start, static_cast<std::size_t>(at_ - start)}, "["))
      source_.fail(
          start, "entity declarations, and other declarations inside a DOCTYPE, are not supported");
  }

  const source_text& source_;
  const char* at_;
  std::size_t most_items_;
  std::size_t items_ = 0;
  std::size_t depth_ = 0;
  bool values_are_plain_ = true;
  xml_outline outline_{source_.begin()};
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/source_text.hpp>
#include <pnslice/core/detail/text.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace pnslice::detail {

/// A position in a source text, with the steps that hand-written parsers take.
class scanner {
public:
  explicit scanner(const source_text& source) : source_(&source), rest_(source.text()) {}

  [[nodiscard]] const source_text& source() const noexcept { return *source_; }
  [[nodiscard]] std::string_view rest() const noexcept { return rest_; }
  [[nodiscard]] const char* where() const noexcept { return rest_.data(); }
  [[nodiscard]] bool at_end() const noexcept { return rest_.empty(); }

  std::string_view take(std::size_t count) noexcept {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  template <class Belongs>
  [[nodiscard]] std::string_view peek_while(Belongs belongs) const {
    return rest_.substr(0,
                        static_cast<std::size_t>(
                            std::find_if_not(rest_.begin(), rest_.end(), belongs) - rest_.begin()));
  }

  template <class Belongs>
  std::string_view take_while(Belongs belongs) {
    return take(peek_while(belongs).size());
  }

  [[nodiscard]] std::string_view peek_line() const {
    return peek_while([](char c) { return c != '\n' && c != '\r'; });
  }

  bool take_if(std::string_view text) noexcept {
    const bool found = rest_.starts_with(text);
    if (found)
      rest_.remove_prefix(text.size());
    return found;
  }

  /// Runs `skip`, which takes blanks and comments, and remembers where the token before them ended.
  template <class Skip>
  void skip_space(Skip skip) {
    if (where() != space_end_)
      token_end_ = where();
    skip();
    space_end_ = where();
  }
  /// From `begin` to the end of the last token that `skip_space` followed.
  [[nodiscard]] std::string_view tokens_since(const char* begin) const noexcept {
    return {begin, token_end_};
  }

  [[noreturn]] void fail(std::string cause) const { source_->fail(where(), std::move(cause)); }

  [[noreturn]] void expected(std::string_view what) const {
    const std::string_view word = peek_while([](char c) { return !is_blank(c); });
    fail("expected " + std::string(what) + ", but " +
         (at_end() ? "the file ends; is it truncated?"
                   : "found " + quote(word) + hidden_fault(word)));
  }

private:
  const source_text* source_;
  std::string_view rest_;
  const char* token_end_ = nullptr;
  const char* space_end_ = nullptr;
};

} // namespace pnslice::detail

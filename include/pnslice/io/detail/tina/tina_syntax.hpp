// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/text.hpp>

#include <string_view>

namespace pnslice::detail::tina {

[[nodiscard]] constexpr bool is_name_byte(char c) noexcept {
  return is_word_byte(c) || c == '\'';
}

[[nodiscard]] constexpr bool is_keyword(std::string_view word) noexcept {
  return is_one_of(word, "net", "tr", "pl", "pr", "lb", "nt");
}

[[nodiscard]] constexpr bool needs_escape(char c) noexcept {
  return c == '{' || c == '}' || c == '\\';
}

} // namespace pnslice::detail::tina

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/text.hpp>
#include <pnslice/logic/detail/formula_syntax.hpp>

#include <string_view>

namespace pnslice::detail::lola {

[[nodiscard]] constexpr bool is_net_keyword(std::string_view word) noexcept {
  return is_one_of(word, "PLACE", "SAFE", "MARKING", "TRANSITION", "WEAK", "STRONG", "FAIR",
                   "CONSUME", "PRODUCE");
}

[[nodiscard]] constexpr bool is_high_level_keyword(std::string_view word) noexcept {
  return is_one_of(word, "SORT", "FUNCTION", "VAR");
}

} // namespace pnslice::detail::lola

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/reduce/detail/any_rule.hpp>

#include <vector>

namespace pnslice {

/// Declared apart from the rules, which are costly to include.
[[nodiscard]] PNSLICE_API std::vector<any_rule> builtin_rules();

} // namespace pnslice

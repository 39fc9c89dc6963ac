// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/json.hpp"

#include <pnslice/check/checker.hpp>
#include <pnslice/check/search_options.hpp>

#include <string>

namespace cli {

/// The embedded checker, compiled once for all programs.
[[nodiscard]] pnslice::any_checker builtin_checker(const pnslice::search_options& options = {});

/// A number, `+inf`, or one of the two words.
[[nodiscard]] std::string value_text(const pnslice::verdict::value_type& value,
                                     std::string_view yes, std::string_view no);
[[nodiscard]] json value_json(const pnslice::verdict::value_type& value);

} // namespace cli

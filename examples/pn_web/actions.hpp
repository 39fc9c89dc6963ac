// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "pn_web/settings.hpp"

#include <string_view>
#include <vector>

namespace pn_web {

/// What follows /api/ in a POST.
[[nodiscard]] std::vector<std::string_view> action_names();

/// Reads a request's body from stdin, prints the response's, and returns the exit code.
[[nodiscard]] int work(std::string_view action, const settings& chosen);

} // namespace pn_web

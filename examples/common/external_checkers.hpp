// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>

#include <string>

namespace cli {

// Each throws input_error if the tool is missing. An interrupt during a run ends the tool and
// removes its folder before it ends the program.
[[nodiscard]] pnslice::any_checker installed_lola(const std::string& program);
[[nodiscard]] pnslice::any_checker installed_contest_tool(const std::string& folder);
[[nodiscard]] pnslice::any_checker installed_apt(const std::string& jar);

} // namespace cli

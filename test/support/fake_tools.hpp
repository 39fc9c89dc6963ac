// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/files.hpp"

#include <pnslice/check/checker.hpp>

#include <string>

namespace test {

// The wrappers, compiled once for all tests.
[[nodiscard]] pnslice::any_checker lola(const std::string& program = {});
[[nodiscard]] pnslice::any_checker apt(const std::string& jar = {},
                                       const std::string& java = "java");

/// Makes a shell script to stand in for a tool, and returns its path.
[[nodiscard]] std::string fake_tool(const scratch& folder, const std::string& script);

} // namespace test

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <string_view>

namespace pnslice {

/// The build reads the project's version from this line.
inline constexpr std::string_view version = "0.2.0";

} // namespace pnslice

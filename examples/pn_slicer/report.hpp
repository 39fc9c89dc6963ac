// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "pn_slicer/slicing.hpp"

#include <string>

namespace pn_slicer {

/// PN-Suite's lines.
[[nodiscard]] std::string text_report(const request& asked, const results& done);

/// PN-Suite's keys and ours, on one line.
[[nodiscard]] std::string json_report(const request& asked, const results& done);

} // namespace pn_slicer

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "pn_eval/journal.hpp"

#include <filesystem>

namespace pn_eval {

/// Writes results.csv, summary.md and chart.svg, and prints the summary.
void write_report(const results& all, const std::filesystem::path& folder);

} // namespace pn_eval

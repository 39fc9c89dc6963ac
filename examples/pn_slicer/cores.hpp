// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "pn_slicer/request.hpp"

namespace pn_slicer {

/// Finds each formula's core, writes it and reports on it. Returns as `write_products` does.
[[nodiscard]] bool slice_for_formulas(const request& asked, const pnslice::model& input);

[[nodiscard]] bool is_formula(const pnslice::model& input, const std::string& text);

} // namespace pn_slicer

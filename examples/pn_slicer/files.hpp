// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/output_format.hpp"
#include "pn_slicer/slicing.hpp"

#include <vector>

namespace pn_slicer {

/// The formats that --format names. Throws input_error for an unknown one.
[[nodiscard]] std::vector<cli::output_format> requested_formats(const request& asked);

/// Writes each slice, and notes its files in its outcome. Returns false if a picture that was asked
/// for could not be drawn; everything else has then been written all the same. Or if there
/// is no slice for stdout.
[[nodiscard]] bool write_slices(const request& asked,
                                const std::vector<cli::output_format>& formats, results& done);

} // namespace pn_slicer

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/node_texts.hpp"
#include "pn_slicer/slicing.hpp"

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace pn_slicer {

/// PN-Suite's lines.
[[nodiscard]] std::string text_report(const request& asked, const results& done);

/// PN-Suite's keys and ours, on one line.
[[nodiscard]] std::string json_report(const request& asked, const results& done);

// What the report on cores has too.

/// To stdout, unless the slice goes there.
void print_report(const request& asked, const std::string& text);
[[nodiscard]] std::string opening_line(const request& asked, const pnslice::petri_net& net);
/// Such as "7 of 11 places and 6 of 11 transitions".
[[nodiscard]] std::string size_text(const pnslice::petri_net& net, const pnslice::slice& kept);
/// Empty if it has none.
[[nodiscard]] std::string files_line(const product& made);

[[nodiscard]] std::vector<cli::json::member>
members_of(const pnslice::petri_net& net, const cli::node_texts& shown, std::string_view algorithm,
           const product& made, std::chrono::duration<double> time);
/// `done` needs only its input.
[[nodiscard]] std::string json_report(const request& asked, const results& done,
                                      const cli::node_texts& shown,
                                      const std::vector<cli::json>& slices,
                                      const std::vector<cli::json>& left_out);

} // namespace pn_slicer

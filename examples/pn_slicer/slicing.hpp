// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/slicers.hpp"
#include "pn_slicer/request.hpp"

#include <pnslice/core/answer.hpp>
#include <pnslice/slice/explain.hpp>
#include <pnslice/workflow/preserving_slices.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace pn_slicer {

struct outcome : pnslice::slice_candidate {
  cli::algorithm_texts texts;
  pnslice::explanation why{};
  /// As the report shows them.
  std::vector<std::string> files{};
};

struct run {
  pnslice::net_file input;
  std::string title;
  pnslice::criterion wanted{};
  /// In the order given, each with its direction if it has one.
  std::vector<std::string> criterion_items{};
  std::vector<pnslice::named_question> properties{};
  std::optional<pnslice::node_id> questioned{};
  std::vector<outcome> outcomes{};
};

/// Reads the net and slices it.
[[nodiscard]] run carry_out(const request& asked);

} // namespace pn_slicer

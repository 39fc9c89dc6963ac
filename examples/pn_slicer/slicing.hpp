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
  pnslice::guarantee guarantee{};
  pnslice::explanation why{};
  std::vector<pnslice::exclusion_step> why_not{};
  /// As the report shows them.
  std::vector<std::string> files{};
};

struct run {
  cli::any_document input;
  std::string title{};
  /// Whether slices are written as the input file unless --format says otherwise.
  bool same_by_default = false;
  /// Whether the slices heed the features, or are those of the bare net.
  bool heeds_features = false;
  /// In the order given, without repeats.
  std::vector<pnslice::wanted_node> criterion{};
  std::vector<pnslice::named_question> properties{};
  std::optional<pnslice::node_id> questioned{};
  std::vector<outcome> outcomes{};

  [[nodiscard]] const pnslice::petri_net& net() const noexcept { return input.net(); }
  /// The guarantees of plain nets are in the manual.
  [[nodiscard]] bool states_guarantees() const noexcept {
    return input.coloured || (heeds_features && input.file.features().alters_behaviour());
  }
};

/// Reads the net and slices it.
[[nodiscard]] run carry_out(const request& asked);

} // namespace pn_slicer

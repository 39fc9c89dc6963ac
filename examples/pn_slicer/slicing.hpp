// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/slicers.hpp"
#include "pn_slicer/files.hpp"

#include <pnslice/core/answer.hpp>
#include <pnslice/slice/explain.hpp>
#include <pnslice/workflow/preserving_slices.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace pn_slicer {

struct outcome : pnslice::slice_candidate {
  cli::algorithm_texts texts;
  /// Only for one that is kept.
  std::optional<pnslice::model_slice> kept{};
  pnslice::node_explanation why{};
};

struct results {
  pnslice::model input;

  /// In the order given, without repeats.
  std::vector<pnslice::wanted_node> criterion{};
  std::vector<pnslice::named_question> properties{};
  std::optional<pnslice::node_id> questioned{};
  std::vector<outcome> outcomes{};
  /// One for each outcome that is kept.
  std::vector<product> products{};

  [[nodiscard]] const pnslice::petri_net& net() const noexcept { return input.bare_net(); }
};

/// Slices the net, writes the slices and reports on them. Returns as `write_products` does.
[[nodiscard]] bool slice_for_criterion(const request& asked, const pnslice::model& input);

} // namespace pn_slicer

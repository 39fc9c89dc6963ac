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
  /// Only for one that is kept.
  std::optional<pnslice::model_slice> kept{};
  pnslice::node_explanation why{};
  /// As the report shows them.
  std::vector<std::string> files{};
};

struct results {
  pnslice::model input;
  std::string title{};
  /// In the order given, without repeats.
  std::vector<pnslice::wanted_node> criterion{};
  std::vector<pnslice::named_question> properties{};
  std::optional<pnslice::node_id> questioned{};
  std::vector<outcome> outcomes{};

  [[nodiscard]] const pnslice::petri_net& net() const noexcept { return input.bare_net(); }
};

/// Reads the net and slices it.
[[nodiscard]] results carry_out(const request& asked);

} // namespace pn_slicer

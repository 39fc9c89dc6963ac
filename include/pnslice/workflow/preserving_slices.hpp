// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/model/model.hpp>
#include <pnslice/slice/model_slicer.hpp>
#include <pnslice/slice/registry.hpp>
#include <pnslice/workflow/compare.hpp>

#include <chrono>
#include <string>
#include <vector>

namespace pnslice {

/// One slicer's result, and how the questions fare on it.
struct slice_candidate {
  std::string algorithm;
  answer<slice_report> result;
  /// The slicing alone.
  std::chrono::duration<double> time{};
  /// One for each question; none if there is no slice.
  std::vector<finding> findings{};

  /// Whether this is a slice that is known to preserve everything that was asked.
  [[nodiscard]] bool preserves_all() const {
    return result.known() && overall(findings) == comparison_status::preserved;
  }
};

/// All slices of the net that preserve the answers to these questions, and for each other slicer
/// the reason why not: one candidate for each slicer, in their order. The net is checked once, and
/// so is each distinct slice. The limits hold for each slicer and each question.
/// A question on which one of the model's features bears throws that feature's refusal.
[[nodiscard]] PNSLICE_API std::vector<slice_candidate>
preserving_slices(const model& whole, const node_criterion& wanted, std::vector<question> questions,
                  const any_checker& tool, const slicer_registry<petri_net>& slicers,
                  const limits& bounds = {});

/// The same for a net of your own. If it has features that alter its behaviour, any question throws
/// input_error.
[[nodiscard]] PNSLICE_API std::vector<slice_candidate>
preserving_slices(model_slicer& slicing, const node_criterion& wanted,
                  std::vector<question> questions, const any_checker& tool,
                  const slicer_registry<petri_net>& slicers, const limits& bounds = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/workflow/detail/impl/preserving_slices.hpp>
#endif

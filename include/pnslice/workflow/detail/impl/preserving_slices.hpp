// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/workflow/preserving_slices.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace pnslice {

PNSLICE_API std::vector<slice_candidate>
preserving_slices(const petri_net& net, const criterion& wanted, std::vector<question> questions,
                  const any_checker& tool, const slicer_registry<petri_net>& slicers,
                  const limits& bounds) {
  model_slicer model(net, {}, bounds);
  return preserving_slices(model, {wanted}, std::move(questions), tool, slicers, bounds);
}

PNSLICE_API std::vector<slice_candidate>
preserving_slices(model_slicer& model, const node_criterion& wanted,
                  std::vector<question> questions, const any_checker& tool,
                  const slicer_registry<petri_net>& slicers, const limits& bounds) {
  const petri_net& net = model.net();
  const bool has_questions = !questions.empty();
  const net_comparer original(tool, net, std::move(questions), bounds);

  std::vector<slice_candidate> candidates;
  for (const any_slicer<petri_net>& slicer : slicers) {
    const auto start = std::chrono::steady_clock::now();
    slice_candidate next{slicer.name(), model(slicer, wanted),
                         std::chrono::steady_clock::now() - start};
    if (has_questions && next.result.known()) {
      const slice& kept = next.result.value();
      const auto same = std::ranges::find_if(candidates, [&](const slice_candidate& earlier) {
        return earlier.result.known() && earlier.result.value() == kept;
      });
      next.findings =
          same == candidates.end() ? original.compare(extract(net, kept).net) : same->findings;
    }
    candidates.push_back(std::move(next));
  }
  return candidates;
}

} // namespace pnslice

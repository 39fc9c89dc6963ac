// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/workflow/preserving_slices.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace pnslice {

namespace detail {

[[nodiscard]] inline std::vector<slice_candidate>
candidates_of(model_slicer& slicing, const node_criterion& wanted, std::vector<question> questions,
              const any_checker& tool, const slicer_registry<petri_net>& slicers,
              const limits& bounds) {
  const petri_net& net = slicing.net();
  const bool has_questions = !questions.empty();
  const net_comparer original(tool, net, std::move(questions), bounds);

  std::vector<slice_candidate> candidates;
  for (const any_slicer<petri_net>& slicer : slicers) {
    const auto start = std::chrono::steady_clock::now();
    slice_candidate next{slicer.name(), slicing(slicer, wanted),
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

} // namespace detail

PNSLICE_API std::vector<slice_candidate>
preserving_slices(const model& whole, const node_criterion& wanted, std::vector<question> questions,
                  const any_checker& tool, const slicer_registry<petri_net>& slicers,
                  const limits& bounds) {
  for (const question& asked : questions)
    whole.require_only(without_bearing_on(asked));
  model_slicer slicing = whole.slicer(bounds);
  return detail::candidates_of(slicing, wanted, std::move(questions), tool, slicers, bounds);
}

PNSLICE_API std::vector<slice_candidate>
preserving_slices(model_slicer& slicing, const node_criterion& wanted,
                  std::vector<question> questions, const any_checker& tool,
                  const slicer_registry<petri_net>& slicers, const limits& bounds) {
  if (!questions.empty() && slicing.features().alters_behaviour())
    throw input_error("properties cannot be compared on a net with such features");
  return detail::candidates_of(slicing, wanted, std::move(questions), tool, slicers, bounds);
}

} // namespace pnslice

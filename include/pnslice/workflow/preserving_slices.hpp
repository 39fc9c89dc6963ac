// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/extract.hpp>
#include <pnslice/slice/registry.hpp>
#include <pnslice/workflow/compare.hpp>

#include <algorithm>
#include <chrono>
#include <span>
#include <string>
#include <utility>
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
[[nodiscard]] inline std::vector<slice_candidate>
preserving_slices(const petri_net& net, const criterion& wanted, std::vector<question> questions,
                  const any_checker& tool, const slicer_registry<petri_net>& slicers,
                  const limits& bounds = {}) {
  const bool has_questions = !questions.empty();
  const net_comparer original(tool, net, std::move(questions), bounds);
  slice_engine engine(net, bounds);
  std::vector<slice_candidate> candidates;
  for (const any_slicer<petri_net>& slicer : slicers) {
    const auto start = std::chrono::steady_clock::now();
    slice_candidate next{slicer.name(), slicer(engine, wanted),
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

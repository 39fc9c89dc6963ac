// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/slice/explain.hpp>
#include <pnslice/slice/registry.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace cli {

[[nodiscard]] pnslice::any_slicer<pnslice::petri_net>
sequence_slicer(pnslice::firing_sequence steps);

/// How PN-Suite speaks of an algorithm; scripts rely on these texts.
struct algorithm_texts {
  std::string_view name;
  std::string_view title;
  std::string_view announcement;
  std::string_view file_suffix;

  /// Requires the name of a built-in slicer.
  [[nodiscard]] static algorithm_texts of(std::string_view name);
};

/// A sentence for each link of the chain.
[[nodiscard]] std::vector<std::string> sentences_of(const pnslice::petri_net& net,
                                                    const pnslice::slice& kept,
                                                    const pnslice::explanation& chain);

} // namespace cli

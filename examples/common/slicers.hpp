// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/node_texts.hpp"

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/slice/explain.hpp>
#include <pnslice/slice/model_slicer.hpp>
#include <pnslice/slice/registry.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

[[nodiscard]] pnslice::any_slicer<pnslice::petri_net>
sequence_slicer(pnslice::firing_sequence steps);

/// A built-in slicer, or impact. Throws an input_error that suggests the nearest name.
[[nodiscard]] pnslice::any_slicer<pnslice::petri_net> slicer_named(std::string_view name);

/// Warns of a name that is also another node's id.
[[nodiscard]] std::vector<pnslice::wanted_node> read_criterion(const pnslice::petri_net& net,
                                                               std::string_view list);

/// How PN-Suite speaks of an algorithm; scripts rely on these texts.
struct algorithm_texts {
  std::string_view name;
  std::string_view title;
  std::string_view announcement;
  std::string_view file_suffix;

  /// Requires the name of a built-in slicer.
  [[nodiscard]] static algorithm_texts of(std::string_view name);
};

/// The share of the nodes that the slice drops, in per cent.
[[nodiscard]] std::string reduction_text(const pnslice::petri_net& net, const pnslice::slice& kept);

struct guarantee_texts {
  /// In JSON.
  std::string_view key;
  std::string_view words;
};

[[nodiscard]] guarantee_texts texts_for(pnslice::guarantee promised);

/// A sentence for each link of the chain.
[[nodiscard]] std::vector<std::string> sentences_of(const node_texts& shown,
                                                    const pnslice::slice& kept,
                                                    const pnslice::explanation& chain);

/// A sentence for each step.
[[nodiscard]] std::vector<std::string> sentences_of(const node_texts& shown,
                                                    std::span<const pnslice::exclusion_step> steps);

} // namespace cli

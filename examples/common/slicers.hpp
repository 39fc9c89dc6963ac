// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slicing.hpp>

#include <string>
#include <string_view>

namespace cli {

[[nodiscard]] pnslice::any_slicer<pnslice::petri_net>
sequence_slicer(pnslice::firing_sequence steps);

/// A built-in slicer, or impact. Throws an input_error that suggests the nearest name.
[[nodiscard]] pnslice::any_slicer<pnslice::petri_net> slicer_named(std::string_view name);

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

/// The guarantees for plain nets are in the manual.
[[nodiscard]] inline bool states_guarantees(const pnslice::model& input) {
  return !input.kinds().empty() || input.features().alters_behaviour();
}

/// In DOT: alone, or in colour over the greyed net.
[[nodiscard]] std::string slice_picture(const pnslice::model& input, const pnslice::slice& kept,
                                        const pnslice::node_criterion& wanted, bool in_context);

} // namespace cli

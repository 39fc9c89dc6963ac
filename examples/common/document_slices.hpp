// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/net_io.hpp"

#include <pnslice/colour/slicing_view.hpp>
#include <pnslice/slice/model_slicer.hpp>

#include <optional>
#include <string>

// Slicing a model of any kind, and making files of its slices.
namespace cli {

class document_slicer {
  /// Its net is empty unless the model is coloured.
  pnslice::slicing_view view_;

public:
  /// Without `heeds_features`, a net that is not coloured is sliced as a bare one. The document
  /// must outlive this.
  document_slicer(const any_document& input, bool heeds_features, const pnslice::limits& bounds);

  pnslice::model_slicer model;
};

/// The slice as a place/transition net, to be written in this format. A coloured one is unfolded,
/// and then sliced by colour if its slicer has a rule.
[[nodiscard]] pnslice::petri_net bare_slice(const net_source& source, const any_document& input,
                                            const pnslice::slice& kept,
                                            const pnslice::node_criterion& wanted,
                                            std::optional<pnslice::backward_rule> rule,
                                            pnslice::net_format format);

/// In DOT: alone, or in colour over the greyed net.
[[nodiscard]] std::string slice_picture(const any_document& input, const pnslice::slice& kept,
                                        const pnslice::node_criterion& wanted, bool in_context);

/// That of the input file, else the usual one of its format.
[[nodiscard]] std::string own_extension(const net_source& source, const any_document& input);

[[nodiscard]] std::optional<std::string> missing_guards_warning(const pnslice::petri_net& net,
                                                                const pnslice::slice& kept);

} // namespace cli

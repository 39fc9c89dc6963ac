// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/coloured_net.hpp>

namespace pnslice {

/// A coloured net as a `model_slicer` must see it. The nodes have their own numbers and ids.
struct slicing_view {
  /// A transition raises a place here if it may raise one of its colours, and only reads it if both
  /// inscriptions are the same term. This net can do all that the coloured one can, and more.
  petri_net net;
  net_features features;
};

/// `features` are those that the net has besides its colours.
[[nodiscard]] PNSLICE_API slicing_view view_for_slicing(const coloured_net& net,
                                                        net_features features = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/colour/detail/impl/slicing_view.hpp>
#endif

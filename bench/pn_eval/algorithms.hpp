// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/slice/registry.hpp>

namespace pn_eval {

/// The slicers that are compared.
[[nodiscard]] pnslice::slicer_registry<pnslice::petri_net> algorithms();

} // namespace pn_eval

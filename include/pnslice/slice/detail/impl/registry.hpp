// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/registry.hpp>

#ifdef PNSLICE_COMPILED
template pnslice::slicer_registry<pnslice::petri_net> pnslice::builtin_slicers();
#endif

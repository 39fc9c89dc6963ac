// SPDX-License-Identifier: BSL-1.0
#pragma once

// The few nodes that decide a formula.

#include <pnslice/checking.hpp>
#include <pnslice/workflow/compute_core.hpp>

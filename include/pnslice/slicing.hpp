// SPDX-License-Identifier: BSL-1.0
#pragma once

// Open a file of any kind, slice it, and save the slice.

#include <pnslice/model/model.hpp>
#include <pnslice/model/model_slice.hpp>
#include <pnslice/slice/registry.hpp>

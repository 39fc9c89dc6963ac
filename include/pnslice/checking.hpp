// SPDX-License-Identifier: BSL-1.0
#pragma once

// Open a file of any kind, and ask questions about it.

#include <pnslice/model/model_formulas.hpp>
#include <pnslice/workflow/check_model.hpp>

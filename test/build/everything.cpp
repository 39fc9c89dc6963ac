// SPDX-License-Identifier: BSL-1.0
// Linked twice into one program, which works only if no header defines what it should not.
#include <pnslice/external/apt.hpp>
#include <pnslice/external/graphviz.hpp>
#include <pnslice/external/lola.hpp>
#include <pnslice/external/mcc.hpp>
#include <pnslice/external/process.hpp>
#include <pnslice/pnslice.hpp>

// SPDX-License-Identifier: BSL-1.0
#pragma once

// Marks a function whose body is in its layer's detail/impl/. Its header includes that body, unless
// the target pnslice::compiled has built it once for all.
#ifdef PNSLICE_COMPILED
#define PNSLICE_API
#else
#define PNSLICE_API inline
#endif

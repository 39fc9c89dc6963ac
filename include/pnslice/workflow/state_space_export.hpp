// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/state_space.hpp>
#include <pnslice/core/detail/api.hpp>
#include <pnslice/io/dot.hpp>

#include <string>

namespace pnslice {

/// Aldebaran's .aut, with the transitions' labels. Throws input_error without labelled edges.
/// The format has no escapes, so a label with `"`, `%` or a control character is percent-encoded.
[[nodiscard]] PNSLICE_API std::string format_aut(const petri_net& net, const state_space& space);

/// The state space in DOT, with whatever its profile keeps. Throws input_error without edges.
[[nodiscard]] PNSLICE_API std::string format_dot(const petri_net& net, const state_space& space);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/workflow/detail/impl/state_space_export.hpp>
#endif

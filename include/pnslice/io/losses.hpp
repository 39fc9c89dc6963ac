// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/graph/slice.hpp>
#include <pnslice/io/net_file.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pnslice {

/// What the file says about the behaviour of these nodes, and `format_net` leaves out.
[[nodiscard]] PNSLICE_API std::vector<std::string> losses(const net_file& input, const slice& kept);

/// One sentence that names them all, if there are any.
[[nodiscard]] PNSLICE_API std::optional<std::string>
loss_warning(std::span<const std::string> lost);

/// Where a well-known tool would misread the net, although the format can express it.
[[nodiscard]] PNSLICE_API std::vector<std::string> tool_warnings(const petri_net& net,
                                                                 net_format format);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/io/detail/impl/losses.hpp>
#endif

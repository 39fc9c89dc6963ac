// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/io/net_file.hpp>

#include <filesystem>
#include <iosfwd>
#include <string>

namespace pnslice {

/// Reads a net from the bytes of a file; the format is told by content. `file_name` is for
/// messages. What is malformed, or is not a plain place/transition net, throws parse_error.
[[nodiscard]] PNSLICE_API net_file parse_net(std::string bytes,
                                             const std::string& file_name = "<text>",
                                             const read_options& options = {});

[[nodiscard]] PNSLICE_API net_file read_net(const std::filesystem::path& path,
                                            const read_options& options = {});

[[nodiscard]] PNSLICE_API net_file read_net(std::istream& in, const std::string& file_name,
                                            const read_options& options = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/io/detail/impl/read.hpp>
#endif

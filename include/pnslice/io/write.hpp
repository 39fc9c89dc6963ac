// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/io/format.hpp>

#include <filesystem>
#include <string>

namespace pnslice {
namespace detail {
class written_features;
[[nodiscard]] PNSLICE_API std::string format_with(const petri_net& net, net_format format,
                                                  const written_features& features);
} // namespace detail

/// The net as the text of a file. What the format cannot express throws input_error.
[[nodiscard]] PNSLICE_API std::string format_net(const petri_net& net,
                                                 net_format format = net_format::pnml);

/// Whether `format_net` would take the net.
[[nodiscard]] PNSLICE_API bool can_express(net_format format, const petri_net& net);

/// Writes the whole file, or throws and leaves `path` as it was.
PNSLICE_API void write_net(const petri_net& net, const std::filesystem::path& path,
                           net_format format = net_format::pnml);

template <foreign_net Net>
[[nodiscard]] std::string format_net(const Net& net, net_format format = net_format::pnml) {
  return format_net(to_petri_net(net), format);
}

template <foreign_net Net>
void write_net(const Net& net, const std::filesystem::path& path,
               net_format format = net_format::pnml) {
  write_net(to_petri_net(net), path, format);
}

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/io/detail/impl/write.hpp>
#endif

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/detail/files.hpp>
#include <pnslice/io/detail/pnml/writer.hpp>
#include <pnslice/io/detail/text/apt_writer.hpp>
#include <pnslice/io/detail/text/lola_writer.hpp>
#include <pnslice/io/detail/text/tina_writer.hpp>
#include <pnslice/io/format.hpp>

#include <filesystem>
#include <string>

namespace pnslice {

/// The net as the text of a file. What the format cannot express throws input_error.
[[nodiscard]] inline std::string format_net(const petri_net& net,
                                            net_format format = net_format::pnml) {
  switch (format) {
  case net_format::lola:
    return detail::lola::write(net);
  case net_format::apt:
    return detail::apt::write(net);
  case net_format::tina:
    return detail::tina::write(net);
  case net_format::pnml:
  case net_format::pipe:
    break;
  }
  return detail::pnml::writer(net, format).write();
}

/// Writes the whole file, or throws and leaves `path` as it was.
inline void write_net(const petri_net& net, const std::filesystem::path& path,
                      net_format format = net_format::pnml) {
  detail::write_file(path, format_net(net, format));
}

} // namespace pnslice

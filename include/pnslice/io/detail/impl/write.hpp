// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/detail/apt/apt_writer.hpp>
#include <pnslice/io/detail/lola/lola_writer.hpp>
#include <pnslice/io/detail/pep/pep_writer.hpp>
#include <pnslice/io/detail/pnml/writer.hpp>
#include <pnslice/io/detail/tina/tina_writer.hpp>
#include <pnslice/io/files.hpp>
#include <pnslice/io/write.hpp>

namespace pnslice {

PNSLICE_API std::string detail::format_with(const petri_net& net, net_format format,
                                            const written_features& features) {
  switch (format) {
  case net_format::lola:
    return lola::write(net, features);
  case net_format::apt:
    return apt::write(net);
  case net_format::tina:
    return tina::write(net, features);
  case net_format::pep:
    return pep::write(net);
  case net_format::pnml:
  case net_format::pipe:
    break;
  }
  return pnml::writer(net, format, features).write();
}

PNSLICE_API std::string format_net(const petri_net& net, net_format format) {
  return detail::format_with(net, format, {});
}

PNSLICE_API bool can_express(net_format format, const petri_net& net) {
  try {
    return !format_net(net, format).empty();
  } catch (const input_error&) {
    return false;
  }
}

PNSLICE_API void write_net(const petri_net& net, const std::filesystem::path& path,
                           net_format format) {
  write_bytes(path, format_net(net, format));
}

} // namespace pnslice

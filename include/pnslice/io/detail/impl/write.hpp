// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/detail/pnml/writer.hpp>
#include <pnslice/io/detail/text/apt_writer.hpp>
#include <pnslice/io/detail/text/lola_writer.hpp>
#include <pnslice/io/detail/text/pep_writer.hpp>
#include <pnslice/io/detail/text/tina_writer.hpp>
#include <pnslice/io/files.hpp>
#include <pnslice/io/write.hpp>

namespace pnslice {

PNSLICE_API std::string format_net(const petri_net& net, net_format format) {
  switch (format) {
  case net_format::lola:
    return detail::lola::write(net);
  case net_format::apt:
    return detail::apt::write(net);
  case net_format::tina:
    return detail::tina::write(net);
  case net_format::pep:
    return detail::pep::write(net);
  case net_format::pnml:
  case net_format::pipe:
    break;
  }
  return detail::pnml::writer(net, format).write();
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

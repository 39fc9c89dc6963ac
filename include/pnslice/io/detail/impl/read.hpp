// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/detect_format.hpp>
#include <pnslice/io/detail/encoding.hpp>
#include <pnslice/io/detail/files.hpp>
#include <pnslice/io/detail/pnml/reader.hpp>
#include <pnslice/io/detail/text/apt_reader.hpp>
#include <pnslice/io/detail/text/lola_reader.hpp>
#include <pnslice/io/detail/text/tina_reader.hpp>
#include <pnslice/io/read.hpp>

#include <istream>
#include <utility>

namespace pnslice {

PNSLICE_API net_file parse_net(std::string bytes, std::string file_name,
                               const read_options& options) {
  if (bytes.size() > options.limits.file_bytes)
    detail::refuse_size(file_name, options.limits.file_bytes);
  const detail::source_text source = detail::decode_source(std::move(file_name), std::move(bytes));
  const net_format format = detail::detect_format(source);
  if (format == net_format::pnml)
    return detail::pnml::read(source, options);

  net_file file;
  if (format == net_format::lola)
    file = detail::lola::reader(source, options.limits).read();
  else if (format == net_format::apt)
    file = detail::apt::reader(source, options.limits).read();
  else
    file = detail::tina::reader(source, options.limits).read();
  if (!options.net_id.empty() && options.net_id != file.net.id())
    source.fail(source.begin(), "there is no net with the id " + detail::quote(options.net_id));
  return file;
}

PNSLICE_API net_file read_net(const std::filesystem::path& path, const read_options& options) {
  return parse_net(detail::read_file(path, options.limits.file_bytes), path.string(), options);
}

PNSLICE_API net_file read_net(std::istream& in, const std::string& file_name,
                              const read_options& options) {
  return parse_net(detail::read_stream(in, file_name, options.limits.file_bytes), file_name,
                   options);
}

} // namespace pnslice

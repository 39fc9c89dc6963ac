// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/coloured_document.hpp>
#include <pnslice/io/detail/bytes/files.hpp>
#include <pnslice/io/detail/colour/any_document.hpp>

#include <utility>

namespace pnslice {

PNSLICE_API coloured_document::coloured_document(std::string bytes, std::string file_name,
                                                 const read_options& options)
    : coloured_document(
          detail::document_access::read(std::move(bytes), std::move(file_name), options, true)) {}

PNSLICE_API coloured_document::coloured_document(detail::any_document read)
    : file_(std::move(read.file)), net_(std::move(read.colours).value()) {
  detail::document_access::parsed(file_).require_only({feature::colours});
}

PNSLICE_API coloured_document read_coloured(const std::filesystem::path& path,
                                            const read_options& options) {
  return coloured_document(detail::read_file(path, options.limits.file_bytes), path.string(),
                           options);
}

} // namespace pnslice

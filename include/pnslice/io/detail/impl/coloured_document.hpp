// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/coloured_document.hpp>
#include <pnslice/io/detail/colour/model_reader.hpp>
#include <pnslice/io/detail/files.hpp>

#include <utility>

namespace pnslice {

PNSLICE_API coloured_document::coloured_document(std::string bytes, std::string file_name,
                                                 const read_options& options)
    : coloured_document(std::move(bytes), std::move(file_name), options,
                        std::make_shared<detail::colour::model>()) {}

PNSLICE_API
coloured_document::coloured_document(std::string bytes, std::string file_name,
                                     const read_options& options,
                                     const std::shared_ptr<detail::colour::model>& terms)
    : file_([&] {
        bool is_pnml = false;
        detail::pnml::colour_labels labels{[&](const detail::pnml::colour_labels& all) {
          is_pnml = true;
          detail::colour::model_reader(*terms, all, options.limits.net_items / 2).read();
        }};
        net_document read(std::move(bytes), std::move(file_name), options, &labels);
        read.require_plain();
        if (!is_pnml || !read.model_.padding.empty())
          read.source_.fail(read.source_.begin(), "a coloured net must be in PNML");
        read.model_.refusal = read.source_.error_at(
            read.source_.begin(), "this cannot be done with a coloured net; unfold it first");
        return read;
      }()),
      net_(file_.skeleton().net, terms) {}

PNSLICE_API coloured_document read_coloured(const std::filesystem::path& path,
                                            const read_options& options) {
  return coloured_document(detail::read_file(path, options.limits.file_bytes), path.string(),
                           options);
}

} // namespace pnslice

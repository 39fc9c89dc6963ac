// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/coloured_net.hpp>
#include <pnslice/io/detail/colour/model_reader.hpp>
#include <pnslice/io/document.hpp>

#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace pnslice::detail {

struct any_document {
  net_document file;
  std::optional<coloured_net> colours{};
};

struct document_access {
  /// With `is_coloured`, a file that shows no colours is read as one with black tokens.
  [[nodiscard]] static any_document read(std::string bytes, std::string file_name,
                                         const read_options& options, bool is_coloured) {
    std::shared_ptr<colour::model> terms;
    pnml::colour_labels labels{[&](const pnml::colour_labels& all) {
      terms = std::make_shared<colour::model>();
      colour::model_reader(*terms, all, options.limits.net_items / 2).read();
    }};
    net_document file(std::move(bytes), std::move(file_name), options, &labels, is_coloured);
    if (!file.is_coloured_)
      return {std::move(file)};
    if (!terms || !file.model_.padding.empty())
      file.source_.fail(file.source_.begin(), "a coloured net must be in PNML");
    coloured_net colours(file.skeleton().net, terms);
    return {std::move(file), std::move(colours)};
  }

  [[nodiscard]] static const parsed_model& parsed(const net_document& file) noexcept {
    return file.model_;
  }
  [[nodiscard]] static const read_options& options(const net_document& file) noexcept {
    return file.options_;
  }
  [[nodiscard]] static const source_text& source(const net_document& file) noexcept {
    return file.source_;
  }
  [[nodiscard]] static const std::string& name(const net_document& file) noexcept {
    return file.source_.name();
  }
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/format.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace cli {

/// A value of --format: a net format, "dot", or a format of Graphviz.
struct output_format {
  std::string name;
  /// Nothing for a picture.
  std::optional<pnslice::net_format> net{};

  /// Throws an input_error that suggests the nearest.
  [[nodiscard]] static output_format named(std::string_view name);
  [[nodiscard]] static output_format of(pnslice::net_format format) {
    return {std::string(format_name(format)), format};
  }
  /// By --format if it was given, else by the file's extension.
  [[nodiscard]] static output_format for_file(const std::string& path,
                                              const std::optional<std::string>& name);

  [[nodiscard]] bool needs_graphviz() const { return !net && name != "dot"; }
  /// Turns DOT text into this format of picture. Throws output_error if Graphviz is missing or
  /// fails.
  [[nodiscard]] std::string render(const std::string& dot_text,
                                   std::optional<double> seconds) const;

  friend bool operator==(const output_format&, const output_format&) = default;
};

[[nodiscard]] bool graphviz_is_installed();

} // namespace cli

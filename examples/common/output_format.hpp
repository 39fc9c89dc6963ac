// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/format.hpp>
#include <pnslice/model/model.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// A value of --format: a net format, "same", "dot", or a format of Graphviz.
struct output_format {
  std::string name;
  /// Nothing for a picture, and for the user's own file.
  std::optional<pnslice::net_format> net{};

  /// Throws an input_error that suggests the nearest.
  [[nodiscard]] static output_format named(std::string_view name);
  [[nodiscard]] static output_format of(pnslice::net_format format) {
    return {std::string(format_name(format)), format};
  }
  /// By --format if it was given, else by the file's extension.
  [[nodiscard]] static output_format for_file(const std::string& path,
                                              const std::optional<std::string>& name);

  [[nodiscard]] std::string extension() const {
    return net == pnslice::net_format::pipe ? "pnml" : name.substr(0, name.find(':'));
  }
  [[nodiscard]] bool is_same() const { return name == "same"; }
  [[nodiscard]] bool is_picture() const { return !net && !is_same(); }
  [[nodiscard]] bool needs_graphviz() const { return is_picture() && name != "dot"; }
  /// Requires a format that is no picture.
  [[nodiscard]] pnslice::written_slice net_file(const pnslice::model& input,
                                                const pnslice::slice& kept,
                                                const pnslice::conversion& how) const {
    return net ? input.format(kept, *net, how) : input.format(kept);
  }
  /// Turns DOT text into this format of picture. Throws output_error if Graphviz is missing or
  /// fails.
  [[nodiscard]] std::string render(const std::string& dot_text,
                                   std::optional<double> seconds) const;

  friend bool operator==(const output_format&, const output_format&) = default;
};

[[nodiscard]] bool graphviz_is_installed();
/// None if it is not installed.
[[nodiscard]] std::vector<std::string> graphviz_formats();

} // namespace cli

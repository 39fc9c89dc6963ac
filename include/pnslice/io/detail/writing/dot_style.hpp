// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/detail/bytes/utf8.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>

namespace pnslice::detail::dot {

struct colours {
  std::string_view line;
  std::string_view fill;
  std::string_view text;

  [[nodiscard]] std::string attributes() const {
    return fmt::format(R"(color="{}", fillcolor="{}", fontcolor="{}")", line, fill, text);
  }
};

inline constexpr colours place_colours{"#1f4e79", "#ffffff", "#16212b"};
inline constexpr colours transition_colours{"#1f4e79", "#d6e6f5", "#16212b"};
inline constexpr colours highlight_colours{"#b45f06", "#ffd966", "#16212b"};
inline constexpr colours enabled_colours{"#8b0000", "red", "#ffffff"};
inline constexpr colours grey_colours{"#c4c4c4", "#f6f6f6", "#949494"};

/// A DOT string that shows the text as it is. Graphviz reads entities and backslashes in labels.
/// In a tooltip it reads the backslashes twice.
[[nodiscard]] inline std::string label(std::string_view text, bool is_tooltip = false) {
  constexpr std::size_t longest = 200;
  const std::string valid = with_valid_utf8(text.substr(0, longest + 4));
  const std::string_view shown = std::string_view(valid).substr(
      0, valid_utf8_length(std::string_view(valid).substr(0, longest)));
  std::string quoted = "\"";
  for (const char c : shown) {
    if (c == '\\' && is_tooltip)
      quoted.append(4, c);
    else if (c == '"' || c == '\\')
      quoted += {'\\', c};
    else if (c == '&')
      quoted += "&amp;";
    else if (c == '\n')
      quoted += "\\n";
    else
      quoted += static_cast<unsigned char>(c) < ' ' || c == '\x7F' ? ' ' : c;
  }
  return quoted + (shown.size() < valid.size() ? "...\"" : "\"");
}

/// As `label`, in lines that a picture has room for, and longer.
[[nodiscard]] inline std::string wrapped_label(std::string_view text) {
  constexpr std::size_t width = 60;
  constexpr std::size_t most_lines = 8;
  std::string quoted = "\"";
  for (std::size_t line = 0; !text.empty() && line < most_lines; ++line) {
    const std::size_t end = std::min(text.size(), text.find(' ', width));
    quoted += label(text.substr(0, end)).substr(1);
    quoted.pop_back();
    text.remove_prefix(std::min(end + 1, text.size()));
    quoted += line + 1 == most_lines && !text.empty() ? " ...\\l" : "\\l";
  }
  return quoted + '"';
}

[[nodiscard]] inline std::string note_node(std::size_t number, std::string_view text,
                                           std::string_view fill) {
  return fmt::format("  r{} [shape=note, label={}, color=\"#949494\", fillcolor=\"{}\"];\n", number,
                     wrapped_label(text), fill);
}

template <dense_id Id>
[[nodiscard]] std::string_view caption(const petri_net& net, Id node) {
  return net.name(node).empty() ? net.id(node) : net.name(node);
}

[[nodiscard]] inline std::string opening(std::string_view layout) {
  return fmt::format(
      "digraph net {{\n  graph [{}, pad=0.2, forcelabels=true, outputorder=edgesfirst];\n"
      "  node [fontname=\"Helvetica\", fontsize=11, style=filled, penwidth=1.3];\n"
      "  edge [fontname=\"Helvetica\", fontsize=10, arrowsize=0.7];\n",
      layout);
}

} // namespace pnslice::detail::dot

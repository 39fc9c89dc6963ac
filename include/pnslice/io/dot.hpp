// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/id_set.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/graph/slice.hpp>
#include <pnslice/io/detail/annotation.hpp>
#include <pnslice/io/detail/encoding.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace pnslice {

struct drawing_options {
  /// Places to mark out, such as a criterion.
  place_set highlighted{};
  /// If given, these nodes are in colour and the rest is grey.
  std::optional<slice> focus{};
  /// Transitions to show in red.
  transition_set enabled{};
  /// Pins the nodes to their positions, if all have one, in place of an automatic layout.
  bool use_positions = false;
};

namespace detail::dot {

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

class net_drawing {
public:
  net_drawing(const petri_net& net, const drawing_options& options) : net_(net), options_(options) {
    const auto is_placed = [&](auto node) { return net.info(node).position.has_value(); };
    pinned_ = options.use_positions && std::ranges::all_of(places(net), is_placed) &&
              std::ranges::all_of(transitions(net), is_placed);
  }

  [[nodiscard]] std::string draw() && {
    text_ = opening(pinned_ ? "layout=neato, inputscale=72, splines=true"
                            : "rankdir=LR, nodesep=0.45, ranksep=0.4");
    for (const place_id p : places(net_))
      draw_place(p);
    for (const transition_id t : transitions(net_))
      text_ += fmt::format("  t{} [shape=box, width=0.3, height=0.4, label={}, {}];\n", index(t),
                           label(caption(net_, t)),
                           common_attributes(t, options_.enabled.contains(t) ? enabled_colours
                                                                             : transition_colours));
    for (const transition_id t : transitions(net_))
      draw_arcs(t);
    return std::move(text_) + "}\n";
  }

private:
  [[nodiscard]] bool in_focus(node_id node) const {
    return !options_.focus || options_.focus->contains(node);
  }

  template <dense_id Id>
  [[nodiscard]] std::string common_attributes(Id node, const colours& own) const {
    std::string text = fmt::format(
        "tooltip={}, {}", label(net_.id(node), true),
        (in_focus(node) || own.fill == highlight_colours.fill ? own : grey_colours).attributes());
    if (const auto at = net_.info(node).position; pinned_ && at)
      text += fmt::format(", pos=\"{},{}!\"", plain_decimal(at->x), plain_decimal(-at->y));
    return text;
  }

  void draw_place(place_id p) {
    constexpr std::array<std::string_view, 5> dots{"", "●", "●●", "●\n●●", "●●\n●●"};
    constexpr token_count most_that_fit = 9999;
    const token_count tokens = net_.initial_tokens(p);
    const bool highlighted = options_.highlighted.contains(p);
    text_ += fmt::format(
        "  p{} [shape={}, width=0.5, height=0.5, fixedsize={}, label={}, xlabel={}, {}{}];\n",
        index(p), tokens <= most_that_fit ? "circle" : "ellipse", tokens <= most_that_fit,
        label(tokens < dots.size() ? std::string(dots.at(tokens)) : std::to_string(tokens)),
        label(caption(net_, p)),
        common_attributes(p, highlighted ? highlight_colours : place_colours),
        highlighted ? ", penwidth=2.5" : "");
  }

  /// An input and an output of equal weight are drawn as one arc with two heads.
  void draw_arcs(transition_id t) {
    std::map<place_id, token_count> outputs;
    net_.for_each_output(t, [&](place_id p, token_count weight) { outputs.emplace(p, weight); });
    net_.for_each_input(t, [&](place_id p, token_count weight) {
      const auto back = outputs.find(p);
      const bool reads = back != outputs.end() && back->second == weight;
      if (reads)
        outputs.erase(back);
      draw_arc(p, t, true, weight, reads ? ", dir=both" : "");
    });
    net_.for_each_inhibitor(t, [&](place_id p, token_count weight) {
      draw_arc(p, t, true, weight, ", arrowhead=odot, arrowsize=1");
    });
    for (const auto& [p, weight] : outputs)
      draw_arc(p, t, false, weight, "");
  }

  void draw_arc(place_id p, transition_id t, bool from_place, token_count weight,
                std::string_view style) {
    const colours& shade = in_focus(p) && in_focus(t) ? place_colours : grey_colours;
    text_ += from_place ? fmt::format("  p{} -> t{}", index(p), index(t))
                        : fmt::format("  t{} -> p{}", index(t), index(p));
    text_ += fmt::format(
        " [color=\"{}\"{}{}];\n", shade.line, style,
        weight == 1 ? "" : fmt::format(R"(, label="{}", fontcolor="{}")", weight, shade.text));
  }

  const petri_net& net_;
  const drawing_options& options_;
  bool pinned_;
  std::string text_;
};

} // namespace detail::dot

/// The net in Graphviz's DOT language. Names appear only as labels, cut to 200 bytes.
[[nodiscard]] inline std::string format_dot(const petri_net& net,
                                            const drawing_options& options = {}) {
  return detail::dot::net_drawing(net, options).draw();
}

namespace detail {

/// What the drawing needs of a `dependency_graph`, which lives in a layer that this one cannot
/// include.
template <class Graph>
concept graph_of_place_sets = requires(const Graph& graph, typename Graph::vertex_descriptor v,
                                       typename Graph::edge_descriptor e) {
  { graph.places_of(v) } -> std::convertible_to<std::span<const place_id>>;
  { graph.transition_of(e) } -> std::convertible_to<transition_id>;
};

} // namespace detail

/// The net's structural dependency graph in DOT. Sets that are marked at the start have a double
/// border.
template <detail::graph_of_place_sets Graph>
[[nodiscard]] std::string format_dot(const petri_net& net, const Graph& sdg,
                                     const place_set& highlighted) {
  namespace dot = detail::dot;
  std::string text = dot::opening("rankdir=LR");
  for (auto [at, end] = vertices(sdg); at != end; ++at) {
    const std::span<const place_id> members = sdg.places_of(*at);
    std::string names;
    for (const place_id p : members)
      names.append(names.empty() ? "" : ", ").append(dot::caption(net, p));
    const bool marked =
        std::ranges::all_of(members, [&](place_id p) { return net.initial_tokens(p) != 0; });
    const bool wanted = members.size() == 1 && highlighted.contains(members[0]);
    text += fmt::format("  n{} [label={}, peripheries={}, {}];\n", *at,
                        dot::label(members.size() == 1 ? names : '{' + names + '}'), marked ? 2 : 1,
                        (wanted ? dot::highlight_colours : dot::place_colours).attributes());
  }
  for (auto [at, end] = edges(sdg); at != end; ++at)
    text +=
        fmt::format("  n{} -> n{} [label={}, color=\"{}\"];\n", source(*at, sdg), target(*at, sdg),
                    dot::label(dot::caption(net, sdg.transition_of(*at))), dot::place_colours.line);
  return text + "}\n";
}

} // namespace pnslice

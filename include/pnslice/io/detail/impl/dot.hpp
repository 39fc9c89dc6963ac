// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/id_set.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/detail/annotation.hpp>
#include <pnslice/io/detail/dot_style.hpp>
#include <pnslice/io/detail/encoding.hpp>
#include <pnslice/io/dot.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <map>
#include <string_view>
#include <utility>

namespace pnslice {

namespace detail::dot {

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

PNSLICE_API std::string format_dot(const petri_net& net, const drawing_options& options) {
  return detail::dot::net_drawing(net, options).draw();
}

PNSLICE_API std::string detail::draw_sets(const petri_net& net,
                                          std::span<const std::span<const place_id>> sets,
                                          std::span<const set_edge> arrows,
                                          const place_set& highlighted) {
  std::string text = dot::opening("rankdir=LR");
  for (std::size_t number = 0; number < sets.size(); ++number) {
    const std::span<const place_id> members = sets[number];
    std::string names;
    for (const place_id p : members)
      names.append(names.empty() ? "" : ", ").append(dot::caption(net, p));
    const bool marked =
        std::ranges::all_of(members, [&](place_id p) { return net.initial_tokens(p) != 0; });
    const bool wanted = members.size() == 1 && highlighted.contains(members[0]);
    text += fmt::format("  n{} [label={}, peripheries={}, {}];\n", number,
                        dot::label(members.size() == 1 ? names : '{' + names + '}'), marked ? 2 : 1,
                        (wanted ? dot::highlight_colours : dot::place_colours).attributes());
  }
  for (const set_edge& each : arrows)
    text += fmt::format("  n{} -> n{} [label={}, color=\"{}\"];\n", each.from, each.to,
                        dot::label(dot::caption(net, each.transition)), dot::place_colours.line);
  return text + "}\n";
}

} // namespace pnslice

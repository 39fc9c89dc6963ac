// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/slice.hpp>
#include <pnslice/io/detail/writing/causal_order.hpp>
#include <pnslice/io/detail/writing/dot_style.hpp>
#include <pnslice/io/detail/writing/time_line.hpp>
#include <pnslice/io/run_dot.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace pnslice {
namespace detail::dot {

class run_drawing {
public:
  run_drawing(const petri_net& net, const run& steps)
      : net_(net), steps_(steps), order_(net, steps) {}

  [[nodiscard]] std::string draw(std::span<const std::string> remarks) && {
    text_ = opening("rankdir=TB, nodesep=0.25, ranksep=0.3, fontname=\"Helvetica\", fontsize=11");
    bool is_in_cycle = false;
    for (const causal_order::stretch& each : order_.stretches()) {
      is_in_cycle = is_in_cycle || each.start == steps_.cycle_start;
      if (each.start == steps_.cycle_start)
        text_ += "  subgraph cluster_cycle { label=\"for ever\"; labeljust=l; color=\"#b45f06\";\n";
      draw_stretch(each);
    }
    text_ += is_in_cycle ? "  }\n" : "";
    for (const auto& [ends, arrow] : order_.arrows())
      draw_arrow(ends.second, ends.first, arrow);
    std::vector<std::string> below;
    if (const std::size_t rest = steps_.transitions.size() - order_.steps_shown(); rest != 0)
      below.push_back(fmt::format("{} more steps follow", rest));
    if (steps_.transitions.empty())
      below.emplace_back("no step is needed");
    below.insert(below.end(), remarks.begin(), remarks.end());
    std::string above = keep_narrow();
    for (std::size_t i = 0; i < below.size(); ++i) {
      text_ += note_node(i, below[i], "#ffffff");
      if (!above.empty())
        text_ += fmt::format("  {} -> r{} [style=invis];\n", above, i);
      above = fmt::format("r{}", i);
    }
    return std::move(text_) + "}\n";
  }

private:
  void draw_stretch(const causal_order::stretch& part) {
    const bool is_block = part.length > 1;
    const std::size_t last = part.start + part.length * part.rounds;
    if (is_block)
      text_ += fmt::format("  subgraph cluster_{} {{ label=\"{} times, up to step {}\"; "
                           "labeljust=l; color=\"#949494\";\n",
                           part.start, part.rounds, last);
    for (std::size_t i = 0; i < part.length; ++i, ++boxes_) {
      const std::string_view name = caption(net_, steps_.transitions[part.start + i]);
      text_ += fmt::format(
          "  s{} [shape=box, height=0.3, label={}, {}];\n", boxes_,
          label(is_block || part.rounds == 1
                    ? fmt::format("{}. {}", part.start + i + 1, name)
                    : fmt::format("{}-{}. {}, {} times", part.start + 1, last, name, part.rounds)),
          transition_colours.attributes());
    }
    text_ += is_block ? "  }\n" : "";
  }

  void draw_arrow(std::size_t from, std::size_t to, const causal_order::arrow& arrow) {
    const std::string places = std::string(caption(net_, *arrow.places.begin())) +
                               (arrow.places.size() > 1 ? ", ..." : "");
    text_ +=
        fmt::format("  s{} -> s{} [label={}, color=\"{}\"{}];\n", from, to, label(' ' + places),
                    place_colours.line, arrow.unblocks ? ", style=dashed" : "");
  }

  /// Moves a step down where its row is full. Returns a box of the last row.
  std::string keep_narrow() {
    constexpr std::size_t most_in_a_row = 5;
    std::vector<std::size_t> row_of(boxes_);
    std::vector<std::vector<std::size_t>> rows(boxes_);
    std::size_t lowest = 0;
    for (std::size_t box = 0; box < boxes_; ++box) {
      std::size_t& row = row_of[box];
      for (auto at = order_.arrows().lower_bound({box, 0});
           at != order_.arrows().end() && at->first.first == box; ++at)
        row = std::max(row, row_of[at->first.second] + 1);
      const std::size_t earliest = row;
      while (rows[row].size() == most_in_a_row)
        ++row;
      if (row != earliest)
        text_ += fmt::format("  s{} -> s{} [style=invis];\n", rows[row - 1][rows[row].size()], box);
      rows[row].push_back(box);
      lowest = row >= row_of[lowest] ? box : lowest;
    }
    return boxes_ == 0 ? "" : fmt::format("s{}", lowest);
  }

  const petri_net& net_;
  const run& steps_;
  causal_order order_;
  std::size_t boxes_ = 0;
  std::string text_;
};

} // namespace detail::dot

PNSLICE_API std::string format_run_dot(const petri_net& net, const run& steps,
                                       std::span<const std::string> remarks) {
  detail::require_nodes_of(net, {{}, transition_set(steps.transitions)});
  return detail::dot::run_drawing(net, steps).draw(remarks);
}

PNSLICE_API std::string format_time_line_dot(const petri_net& net, const run& steps,
                                             std::span<const std::string> remarks) {
  detail::require_nodes_of(net, {{}, transition_set(steps.transitions)});
  return detail::dot::time_line(net, steps).draw(remarks);
}

} // namespace pnslice

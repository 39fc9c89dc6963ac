// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/run.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/detail/writing/dot_style.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <utility>

namespace pnslice::detail::dot {

/// Time runs down the left side, and the steps of one moment stand beside it in their order.
class time_line {
public:
  time_line(const petri_net& net, const run& steps)
      : net_(net), steps_(steps), is_timed_(!steps.delays.empty() || steps.final_wait != 0) {}

  [[nodiscard]] std::string draw(std::span<const std::string> remarks) && {
    constexpr std::size_t most_steps = 200;
    constexpr std::size_t most_in_a_row = 4;
    const std::size_t count = steps_.transitions.size();
    text_ = opening("rankdir=TB, nodesep=0.3, ranksep=0.25");
    add_row(0, is_timed_ ? "0" : "");
    for (std::size_t i = 0; i < std::min(count, most_steps); ++i) {
      const exact_time delay = i < steps_.delays.size() ? steps_.delays[i] : 0;
      if (delay != 0)
        add_row(delay, (now_ + delay).text());
      else if (in_row_ == (is_timed_ ? most_in_a_row : 1))
        add_row(0, "");
      add_step(i);
    }
    if (count <= most_steps && steps_.final_wait != 0)
      add_row(steps_.final_wait, (now_ + steps_.final_wait).text());
    above_ = fmt::format("m{}", rows_ - 1);
    if (count > most_steps)
      add_note(fmt::format("{} more steps follow", count - most_steps));
    if (steps_.cycle_start)
      add_note(steps_.cycle_start == count
                   ? "no step follows, for ever"
                   : fmt::format("the steps from {} on repeat for ever", *steps_.cycle_start + 1));
    for (const std::string& each : remarks)
      add_note(each);
    return std::move(text_) + "}\n";
  }

private:
  void add_row(exact_time delay, const std::string& caption) {
    now_ = now_ + delay;
    text_ += caption.empty()
                 ? fmt::format("  m{} [shape=point, group=axis, color=\"#949494\"];\n", rows_)
                 : fmt::format("  m{} [shape=box, style=\"rounded,filled\", height=0.3, width=0.5, "
                               "group=axis, label={}, {}];\n",
                               rows_, label("t = " + caption), highlight_colours.attributes());
    if (rows_ != 0)
      text_ += fmt::format("  m{} -> m{} [label={}, color=\"#949494\", weight=100];\n", rows_ - 1,
                           rows_, label(delay == 0 ? "" : " +" + delay.text()));
    ++rows_;
    in_row_ = 0;
  }

  void add_step(std::size_t i) {
    text_ += fmt::format("  s{} [shape=box, height=0.3, label={}, {}];\n", i,
                         label(fmt::format("{}. {}", i + 1, caption(net_, steps_.transitions[i]))),
                         transition_colours.attributes());
    text_ += in_row_++ == 0
                 ? fmt::format("  {{ rank=same; m{} -> s{} [arrowhead=none, style=dotted]; }}\n",
                               rows_ - 1, i)
                 : fmt::format("  {{ rank=same; s{} -> s{} [color=\"{}\"]; }}\n", i - 1, i,
                               place_colours.line);
  }

  void add_note(std::string_view text) {
    text_ += note_node(notes_, text, "#ffffff") +
             fmt::format("  {} -> r{} [style=invis];\n", above_, notes_);
    above_ = fmt::format("r{}", notes_++);
  }

  const petri_net& net_;
  const run& steps_;
  bool is_timed_;
  exact_time now_;
  std::size_t rows_ = 0;
  std::size_t in_row_ = 0;
  std::size_t notes_ = 0;
  std::string above_;
  std::string text_;
};

} // namespace pnslice::detail::dot

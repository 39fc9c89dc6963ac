// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/features.hpp>
#include <pnslice/io/detail/reading/comment_annotations.hpp>
#include <pnslice/io/detail/writing/tool_limits.hpp>
#include <pnslice/io/detail/writing/writing.hpp>
#include <pnslice/io/detail/writing/written_ids.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace pnslice::detail::pep {

[[nodiscard]] inline bool can_hold(std::string_view id) {
  return is_printable(id) && !contains(id, "\"");
}

[[nodiscard]] inline std::string write(const petri_net& net) {
  // The format has weights, but Cunf silently takes each for 1.
  require_plain_net(net, "PEP", 1, most_in_32_bits);
  const written_ids ids(net, can_hold);
  annotation_lines annotations(net, "% ", "");
  annotations.add_net("");
  const auto line_of = [&](auto node) {
    annotations.add_node(node, ids(node));
    std::string line = fmt::format("{}\"{}\"", index(node) + 1, ids(node));
    constexpr double farthest = 1e9;
    if (const auto at = net.info(node).position)
      line += fmt::format("{:.0f}@{:.0f}", std::clamp(at->x, -farthest, farthest),
                          std::clamp(at->y, -farthest, farthest));
    return line;
  };

  std::string text = "PEP\nPTNet\nFORMAT_N\nPL\n";
  for (const place_id p : places(net))
    text += line_of(p) +
            (net.initial_tokens(p) == 0 ? "\n" : fmt::format("M{}\n", net.initial_tokens(p)));
  text += "TR\n";
  std::string outputs;
  std::string inputs;
  std::string reads;
  for (const transition_id t : transitions(net)) {
    text += line_of(t) + '\n';
    const auto links = links_of(net, t);
    // Cunf needs each transition to take a token.
    bool takes = std::ranges::any_of(
        links, [](const auto& each) { return each.second.input > each.second.output; });
    for (const auto& [p, link] : links) {
      const bool is_read = link.input == link.output && std::exchange(takes, true);
      if (link.output != 0)
        (is_read ? reads : outputs) += fmt::format("{}<{}\n", index(t) + 1, index(p) + 1);
      if (link.input != 0 && !is_read)
        inputs += fmt::format("{}>{}\n", index(p) + 1, index(t) + 1);
    }
    if (!takes)
      throw input_error(fmt::format("{} has no input, and Cunf would never fire it in PEP's "
                                    "format; write pnml or net instead",
                                    quote(net.id(t))));
  }
  // Cunf takes a comment at the end of the file for one more arc.
  return text + annotations.text() + "TP\n" + outputs + "PT\n" + inputs +
         (reads.empty() ? "" : "RA\n") + reads;
}

} // namespace pnslice::detail::pep

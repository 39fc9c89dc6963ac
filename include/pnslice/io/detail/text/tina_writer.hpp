// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/text/comment_annotations.hpp>
#include <pnslice/io/detail/text/tina_syntax.hpp>
#include <pnslice/io/detail/text/writing.hpp>
#include <pnslice/io/detail/written_ids.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>

namespace pnslice::detail::tina {

[[nodiscard]] inline std::string spelt(std::string_view name) {
  if (std::ranges::all_of(name, is_name_byte) && !is_keyword(name))
    return std::string(name);
  std::string text = "{";
  for (const char c : name)
    text.append(needs_escape(c) ? "\\" : "") += c;
  return text + '}';
}

[[nodiscard]] inline std::string write(const petri_net& net) {
  const written_ids ids(net, is_printable);
  annotation_lines annotations(net, "# ", "");
  const std::string_view name = !net.id().empty() && is_printable(net.id()) ? net.id() : "unnamed";
  annotations.add_net(name);

  std::string text = fmt::format("net {}\n", spelt(name));
  for (const place_id p : places(net)) {
    text += "pl " + spelt(ids(p));
    text += net.initial_tokens(p) == 0 ? "\n" : fmt::format(" ({})\n", net.initial_tokens(p));
    annotations.add_node(p, ids(p));
  }
  const auto arc = [&](std::string_view mark) {
    return [&, mark](place_id p, token_count weight) {
      text += ' ' + spelt(ids(p));
      if (weight != 1 || mark != "*")
        text += fmt::format("{}{}", mark, weight);
    };
  };
  for (const transition_id t : transitions(net)) {
    const std::string label = written_label(net, t, ids(t), is_printable);
    text += "tr " + spelt(ids(t)) + (label.empty() ? "" : " : " + spelt(label));
    net.for_each_input(t, arc("*"));
    net.for_each_inhibitor(t, arc("?-"));
    text += " ->";
    net.for_each_output(t, arc("*"));
    text += '\n';
    annotations.add_node(t, ids(t), label);
  }
  return text + annotations.text();
}

} // namespace pnslice::detail::tina

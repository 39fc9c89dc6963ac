// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/scanner.hpp>
#include <pnslice/io/detail/net_draft.hpp>
#include <pnslice/io/detail/text/tina_syntax.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// What Tina's .net and .ndr formats have in common.
namespace pnslice::detail::tina {

/// Takes a name in braces, and returns it without those and its escapes.
[[nodiscard]] inline std::string take_braced(scanner& in) {
  const scanner start = in;
  std::string name;
  for (in.take(1); !in.take_if("}"); name += in.take(1)) {
    if (in.at_end())
      start.fail("this name in braces is not closed; is the file truncated?");
    if (in.rest().size() > 1 && in.rest()[0] == '\\' && needs_escape(in.rest()[1]))
      in.take(1);
  }
  return name;
}

/// A count, which may end in K, M and so on.
[[nodiscard]] inline token_count scaled_count(const source_text& source, std::string_view text,
                                              std::string_view what) {
  std::string digits(text);
  if (const std::size_t power =
          text.empty() ? std::string_view::npos : std::string_view("KMGTPE").find(text.back());
      power != std::string_view::npos && is_number(text.substr(0, text.size() - 1)))
    digits.replace(digits.size() - 1, 1, 3 * (power + 1), '0');
  return source.count(digits, text.data(), what);
}

struct interval {
  token_count earliest = 0;
  bool starts_open = false;
  /// Nothing stands for `w`.
  std::optional<token_count> latest{};
  bool ends_open = true;
};

inline void add_interval(net_draft& draft, const char* where, transition_id t,
                         const interval& given) {
  if (given.earliest == 0 && !given.starts_open && !given.latest)
    return;
  draft.note_time(where, "this interval is not [0,w[");
  draft.features().add_note(t,
                            fmt::format("{}{},{}{}", given.starts_open ? ']' : '[', given.earliest,
                                        given.latest ? std::to_string(*given.latest) : "w",
                                        given.ends_open ? '[' : ']'));
  if (given.latest == token_count{0})
    draft.features().known().urgent.insert(t);
}

inline void add_stopwatch(net_draft& draft, const char* where, node_link arc, bool inhibits,
                          token_count weight) {
  draft.count_item(where);
  draft.note_time(where, "this is a stopwatch arc");
  draft.features().known().watches.insert(arc);
  draft.features().add_note(arc, fmt::format("!{}{}", inhibits ? "-" : "", weight));
}

inline constexpr std::string_view higher_transition_lost =
    "a kept transition loses one that has priority over it";

} // namespace pnslice::detail::tina

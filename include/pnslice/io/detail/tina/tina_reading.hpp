// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/scanner.hpp>
#include <pnslice/io/detail/reading/net_draft.hpp>
#include <pnslice/io/detail/tina/tina_syntax.hpp>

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

[[nodiscard]] inline expression as_bound(token_count time) {
  return expression(static_cast<double>(time)).written_as(std::to_string(time));
}

/// A transition that has several must keep to them all.
inline void add_interval(net_draft& draft, const char* where, transition_id t,
                         const time_interval& given) {
  if (given.earliest.value() == 0.0 && !given.starts_open && !given.latest)
    return;
  draft.note_time(where, "this interval is not [0,w[");
  time_interval& all = draft.features().known().intervals[t];
  if (std::pair(given.earliest.value(), given.starts_open) >
      std::pair(all.earliest.value(), all.starts_open)) {
    all.earliest = given.earliest;
    all.starts_open = given.starts_open;
  }
  if (given.latest && (!all.latest || std::pair(given.latest->value(), !given.ends_open) <
                                          std::pair(all.latest->value(), !all.ends_open))) {
    all.latest = given.latest;
    all.ends_open = given.ends_open;
  }
  if (!all.latest)
    return;
  if (all.earliest.value() > all.latest->value() ||
      (all.earliest.value() == all.latest->value() && (all.starts_open || all.ends_open)))
    draft.source().fail(where, "the interval " + interval_text(all, true) + " is empty");
  if (all.latest->value() == 0.0)
    draft.features().known().urgent.insert(t);
}

inline constexpr std::string_view higher_transition_lost =
    "a kept transition loses one that has priority over it";

} // namespace pnslice::detail::tina

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/text.hpp>

#include <array>
#include <string_view>

namespace pnslice::detail {

/// The usual spelling of a name of PNML, of which only the letter case differs; else the name.
[[nodiscard]] inline std::string_view usual_spelling(std::string_view name) noexcept {
  static constexpr auto mixed = std::to_array<std::string_view>(
      {"initialMarking", "referencePlace", "referenceTransition", "hlinitialMarking", "inputArc",
       "outputArc", "inhibitorArc", "transportArc", "resetArc", "infiniteServer", "transportID",
       "isColored", "isStochastic"});
  static constexpr auto lower = std::to_array<std::string_view>(
      {"pnml",      "net",     "page",         "place",       "transition",    "arc",
       "id",        "source",  "target",       "ref",         "name",          "text",
       "value",     "type",    "arctype",      "inscription", "hlinscription", "weight",
       "capacity",  "rate",    "timed",        "priority",    "delay",         "interval",
       "invariant", "urgent",  "guard",        "condition",   "distribution",  "active",
       "constant",  "feature", "toolspecific", "graphics",    "finalmarkings"});
  constexpr std::size_t shortest_mixed = 8;
  unsigned common_bits = ' '; // Of the letters, only the small ones have this bit.
  for (const char c : name)
    common_bits &= static_cast<unsigned char>(c);
  if (name.size() >= shortest_mixed)
    for (const std::string_view known : mixed)
      if (equal_but_for_case(known, name))
        return known;
  if (common_bits == 0)
    for (const std::string_view known : lower)
      if (equal_but_for_case(known, name))
        return known;
  return name;
}

} // namespace pnslice::detail

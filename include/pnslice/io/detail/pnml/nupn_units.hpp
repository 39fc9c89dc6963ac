// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/reading/net_draft.hpp>
#include <pnslice/io/detail/xml/xml.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace pnslice::detail::pnml {

[[nodiscard]] inline std::vector<std::string_view> words_of(std::optional<xml_element> list) {
  std::vector<std::string_view> all;
  for (std::string_view rest = list ? list->text() : ""; !rest.empty();
       rest = trim(rest.substr(all.back().size())))
    all.push_back(rest.substr(0, rest.find_first_of(" \t\r\n")));
  return all;
}

/// Numbers the NUPN units depth first. They are only a hint, so whatever is wrong with them is
/// passed over.
inline void read_units(net_draft& draft, xml_element toolspecific) {
  const auto structure = toolspecific.child("structure");
  if (!structure)
    return;
  std::unordered_map<std::string_view, xml_element> unvisited;
  structure->for_each_child(
      [&](xml_element unit) { unvisited.emplace(unit.attribute("id").value_or(""), unit); });
  std::uint32_t number = 0;
  for (std::vector open{structure->attribute("root").value_or("")}; !open.empty();) {
    const auto unit = unvisited.extract(open.back());
    open.pop_back();
    if (!unit)
      continue;
    ++number;
    for (const std::string_view id : words_of(unit.mapped().child("places")))
      if (const auto p = draft.find_place(id))
        draft.set_unit(*p, number);
    const auto subunits = words_of(unit.mapped().child("subunits"));
    open.insert(open.end(), subunits.rbegin(), subunits.rend());
  }
}

} // namespace pnslice::detail::pnml

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/pnml/nupn_units.hpp>
#include <pnslice/io/detail/xml/xml_escape.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail::pnml {

/// How many elements a cut has taken out.
struct removal_counts {
  std::size_t places = 0;
  std::size_t transitions = 0;
  std::size_t arcs = 0;
};

/// Mends the tree of NUPN units. A unit that loses all its places goes, and its parent adopts its
/// subunits; the root stays.
class nupn_cut {
public:
  nupn_cut(const net_draft& draft, text_cut& cut) : draft_(draft), cut_(cut) {}

  void mend(xml_element toolspecific, const removal_counts& removed) && {
    if (const auto size = toolspecific.child("size")) {
      subtract(*size, "places", removed.places);
      subtract(*size, "transitions", removed.transitions);
      subtract(*size, "arcs", removed.arcs);
    }
    const auto structure = toolspecific.child("structure");
    if (!structure)
      return;
    if (const auto safe = structure->value_span("safe"); safe && cut_.lacks_guards())
      cut_.replace(*safe, "false");
    const std::string_view root = structure->attribute("root").value_or("");
    std::vector<xml_element> staying;
    structure->for_each_child([&](xml_element unit) {
      const std::string_view id = unit.attribute("id").value_or("");
      if (keep_places(unit) || id == root) {
        staying.push_back(unit);
      } else {
        cut_.remove(unit.span());
        void_units_[id] = words_of(unit.child("subunits"));
      }
    });
    subtract(*structure, "units", void_units_.size());
    for (const xml_element unit : staying)
      adopt_subunits(unit.child("subunits"));
  }

private:
  using words = std::vector<std::string_view>;

  void rewrite(xml_element list, const words& items) {
    std::string text;
    for (const std::string_view item : items)
      text.append(text.empty() ? "" : " ").append(item);
    cut_.replace(*list.content_span(), xml_escape(text));
  }

  void subtract(xml_element element, std::string_view key, std::size_t amount) {
    const auto text = element.value_span(key);
    if (const auto count = parse_number<std::size_t>(text.value_or(""));
        amount != 0 && count >= amount)
      cut_.replace(*text, std::to_string(*count - amount));
  }

  /// False if the unit loses its last place.
  bool keep_places(xml_element unit) {
    const auto list = unit.child("places");
    words kept = words_of(list);
    const auto dropped = std::erase_if(kept, [&](std::string_view id) {
      const auto p = draft_.find_place(id);
      return p && !cut_.keeps(*p);
    });
    if (dropped != 0)
      rewrite(*list, kept);
    return dropped == 0 || !kept.empty();
  }

  void adopt_subunits(std::optional<xml_element> list) {
    const words given = words_of(list);
    words adopted;
    for (words open(given.rbegin(), given.rend()); !open.empty();) {
      const std::string_view id = open.back();
      open.pop_back();
      if (const auto gone = void_units_.find(id); gone == void_units_.end()) {
        adopted.push_back(id);
      } else {
        open.insert(open.end(), gone->second.rbegin(), gone->second.rend());
        gone->second.clear(); // A malformed file could have a cycle.
      }
    }
    if (adopted != given)
      rewrite(*list, adopted);
  }

  const net_draft& draft_;
  text_cut& cut_;
  std::map<std::string_view, words> void_units_;
};

} // namespace pnslice::detail::pnml

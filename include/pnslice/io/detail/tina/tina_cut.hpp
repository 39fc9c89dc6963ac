// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/reading/net_draft.hpp>
#include <pnslice/io/detail/tina/tina_reading.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail::tina {

struct mention {
  /// As it is written.
  std::string_view span;
  std::string name;
};

/// Cuts a .net file. A node exists by being mentioned, so one that loses all mentions gets a line.
class declaration_cut {
public:
  using ranked = std::vector<std::pair<std::string_view, transition_id>>;

  explicit declaration_cut(text_cut& cut) : cut_(cut) {}

  /// A mention of `node` in the declaration of `owner`, or an arc's whole text.
  void mentioned(node_id node, std::string_view name, node_id owner, std::string_view span) {
    if (!cut_.keeps(node)) {
      if (node != owner)
        cut_.remove(span);
      return;
    }
    std::vector<entry>& all = node.is_place() ? places_ : transitions_;
    const std::uint32_t number = node.is_place() ? index(node.place()) : index(node.transition());
    all.resize(std::max<std::size_t>(all.size(), number + 1));
    all[number] = {name, all[number].stays || cut_.keeps(owner)};
  }

  void priority(std::string_view span, const ranked& higher, const ranked& lower) {
    const auto is_kept = [&](const auto& each) { return cut_.keeps(each.second); };
    const bool stays = std::ranges::any_of(higher, is_kept) && std::ranges::any_of(lower, is_kept);
    if (std::ranges::any_of(lower, is_kept) && !std::ranges::all_of(higher, is_kept))
      cut_.warn(span.data(), std::string(higher_transition_lost));
    if (!stays)
      cut_.remove(span);
    for (const ranked* side : {&higher, &lower})
      for (const auto& each : *side) {
        if (!is_kept(each))
          cut_.remove(each.first);
        else
          mentioned(each.second, each.first, stays ? each.second : nobody, each.first);
      }
  }

  void finish(bool has_net_line) {
    for (const auto& [keyword, all] : {std::pair("pl ", &places_), std::pair("tr ", &transitions_)})
      for (const entry& each : *all)
        if (!each.name.empty() && !each.stays)
          cut_.append_line(std::string(keyword).append(each.name));
    if (cut_.kept().empty() && !has_net_line && cut_.has_edits())
      cut_.append_line("net {}");
  }

private:
  static constexpr transition_id nobody{~std::uint32_t{0}};

  struct entry {
    std::string_view name;
    bool stays = false;
  };

  text_cut& cut_;
  std::vector<entry> places_;
  std::vector<entry> transitions_;
};

} // namespace pnslice::detail::tina

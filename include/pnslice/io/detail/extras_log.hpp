// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/subnet_view.hpp>
#include <pnslice/io/net_file.hpp>

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Gathers a file's extras while it is read.
class extras_log {
public:
  static constexpr std::string_view rates = "rates";
  static constexpr std::string_view priorities = "priorities";
  static constexpr std::string_view final_markings = "final markings";
  static constexpr std::string_view silent_steps = "silent steps";

  /// Without a node, it is about the whole net.
  void add(std::string_view what, std::optional<node_id> node = std::nullopt) {
    entry& found = entries_[position_of(what)];
    if (!node)
      found.is_global = true;
    else if (node->is_place())
      found.places.push_back(node->place());
    else
      found.transitions.push_back(node->transition());
  }

  /// For a node that is being read and has no number yet; `settle` names it.
  void add_pending(std::string_view what) { pending_.push_back(position_of(what)); }
  void settle(std::optional<node_id> node) {
    for (const std::size_t position : pending_)
      add(entries_[position].what, node);
    pending_.clear();
  }

  [[nodiscard]] std::vector<net_extra> take() && {
    settle(std::nullopt);
    std::vector<net_extra> extras;
    for (entry& each : entries_)
      extras.push_back({std::move(each.what),
                        each.is_global ? slice{}
                                       : slice{place_set(std::move(each.places)),
                                               transition_set(std::move(each.transitions))}});
    return extras;
  }

  /// For a net that loses the nodes outside the view.
  static void renumber(std::vector<net_extra>& extras, const subnet_view<petri_net>& view) {
    for (net_extra& each : extras) {
      slice kept;
      for (const place_id p : each.nodes.places)
        if (const auto own = view.from_original(p))
          kept.places.insert(*own);
      for (const transition_id t : each.nodes.transitions)
        if (const auto own = view.from_original(t))
          kept.transitions.insert(*own);
      each.nodes = std::move(kept);
    }
  }

private:
  static constexpr std::size_t most_kinds = 30;

  struct entry {
    std::string what;
    bool is_global = false;
    std::vector<place_id> places{};
    std::vector<transition_id> transitions{};
  };

  std::size_t position_of(std::string_view what) {
    const auto known = std::ranges::find(entries_, what, &entry::what);
    if (known != entries_.end())
      return static_cast<std::size_t>(known - entries_.begin());
    if (entries_.size() <= most_kinds)
      entries_.push_back({std::string(entries_.size() < most_kinds ? what : "further data")});
    return entries_.size() - 1;
  }

  std::vector<entry> entries_;
  std::vector<std::size_t> pending_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/detail/nearest_name.hpp>
#include <pnslice/core/detail/node_index.hpp>
#include <pnslice/core/detail/text.hpp>
#include <pnslice/core/error.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice {

/// What a text means that is one node's id and another's name.
enum class node_naming {
  /// Neither: it is refused, and `id:` or `name:` in front settles it.
  either,
  ids,
  names
};

namespace detail {

inline constexpr std::string_view id_prefix = "id:";
inline constexpr std::string_view name_prefix = "name:";
inline constexpr std::string_view transition_prefix = "transition:";

/// Of the one prefix at the start of the text, or 0.
[[nodiscard]] constexpr std::size_t node_prefix_length(std::string_view text) noexcept {
  for (const std::string_view prefix : {id_prefix, name_prefix, transition_prefix})
    if (text.starts_with(prefix))
      return prefix.size();
  return 0;
}

/// Which nodes may be meant; nothing stands for both kinds, of which places go first.
using kind_filter = std::optional<node_kind>;

[[nodiscard]] constexpr std::string_view kind_word(kind_filter only) noexcept {
  if (!only)
    return "node";
  return only == node_kind::place ? "place" : "transition";
}

/// Turns what people type into nodes, and back.
template <named_net Net>
class node_finder {
public:
  /// The net must outlive this.
  explicit node_finder(const Net& net, node_naming naming = node_naming::either)
      : index_(net), naming_(naming) {}

  [[nodiscard]] const node_index<Net>& nodes() const noexcept { return index_; }

  /// Several if the text is ambiguous, though perhaps not all.
  [[nodiscard]] node_list meanings(std::string_view text, kind_filter only) const {
    node_list found = naming_ == node_naming::names ? node_list() : with_id(text, only);
    if (naming_ == node_naming::ids && !found.empty())
      return found;
    add_new(found, with_name(text, only));
    if (found.empty() && naming_ == node_naming::names)
      found = with_id(text, only);
    add_new(found, prefixed(text, only));
    return found.empty() ? respelt(text, only) : found;
  }

  /// Throws input_error if the text is ambiguous.
  [[nodiscard]] std::optional<node_id> find(std::string_view text, kind_filter only) const {
    const node_list found = meanings(text, only);
    if (found.size() < 2)
      return found.empty() ? std::nullopt : std::optional(found[0]);
    throw input_error(quote(text) + " is ambiguous: write " + choice(found[0], text, only) +
                      ", or " + choice(found[1], text, only));
  }

  [[nodiscard]] node_id require(std::string_view text, kind_filter only) const {
    if (const std::optional<node_id> found = find(text, only))
      return *found;
    refuse(text, only, kind_word(only));
  }

  /// Says that there is no such `what`, and offers the nearest.
  [[noreturn]] void refuse(std::string_view text, kind_filter only, std::string_view what) const {
    if (text.starts_with(transition_prefix) && only != node_kind::place)
      refuse(text.substr(transition_prefix.size()), node_kind::transition, "transition");
    if (text.empty())
      throw input_error("the name of a " + std::string(what) + " is missing");
    const std::string_view prefix = text.substr(0, node_prefix_length(text));
    nearest_name nearest(text);
    index_.for_each_node(only, [&](node_id /*node*/, std::string_view id, std::string_view name) {
      if (prefix != name_prefix)
        nearest.consider(std::string(prefix == id_prefix ? prefix : "").append(id));
      if (prefix != id_prefix && !name.empty() && (name != id || prefix == name_prefix))
        nearest.consider(std::string(prefix == name_prefix ? prefix : "").append(name));
    });
    throw input_error(nearest.complaint(what));
  }

  /// The plainest text on one line that means just this node, also as an item of a list.
  [[nodiscard]] std::string spell(node_id node, kind_filter only, bool by_name) const {
    const std::string id = index_.id(node);
    const std::string name = by_name ? index_.name(node) : "";
    const auto fits = [&](const std::string& text) {
      return meanings(text, only) == node_list{node} && stays_apart(text, only);
    };
    if (!name.empty())
      for (const std::string& text : {name, std::string(name_prefix) + name,
                                      std::string(name).append(" (").append(id).append(")")})
        if (text == one_line(text) && fits(text))
          return text;
    for (const std::string& text : {one_line(id), one_line(id, id.substr(0, 1) + "%,: ")})
      for (const char* const prefix : {"", "id:", "transition:", "transition:id:"})
        if (fits(prefix + text))
          return prefix + text;
    return one_line(id);
  }

  /// The items of a comma-separated list. An id or a name may hold commas itself, and the longest
  /// that fits wins; a blank after a comma keeps two items apart. Empty items are left out, unless
  /// there is no other.
  [[nodiscard]] std::vector<std::string_view> split(std::string_view list, kind_filter only) const {
    std::vector<std::string_view> items;
    for (std::size_t end = 0; end != std::string_view::npos; list.remove_prefix(end + 1)) {
      list = trim(list);
      std::size_t length = 0;
      for (std::size_t start = 0, skip = 1; skip != 0; start += skip) {
        const std::string_view rest = list.substr(start);
        for (const auto& [text, kind] : index_.texts_with_commas(rest.substr(0, rest.find(','))))
          if (only.value_or(kind) == kind && rest.starts_with(text) &&
              may_follow(rest.substr(text.size())))
            length = std::max(length, start + text.size());
        skip = node_prefix_length(rest);
      }
      end = list.find(',', length);
      if (const std::string_view item = trim(list.substr(0, end)); !item.empty())
        items.push_back(item);
    }
    if (items.empty())
      items.emplace_back();
    return items;
  }

private:
  static void add_new(node_list& nodes, const node_list& more) {
    for (const node_id node : more)
      if (std::ranges::count(nodes, node) == 0)
        nodes.push_back(node);
  }

  template <std::invocable<node_kind> Look>
  static node_list of_first_kind(kind_filter only, Look look) {
    node_list found = look(only.value_or(node_kind::place));
    return found.empty() && !only ? look(node_kind::transition) : found;
  }

  [[nodiscard]] node_list with_id(std::string_view id, kind_filter only) const {
    return of_first_kind(only, [&](node_kind kind) { return index_.with_id(id, kind); });
  }

  [[nodiscard]] node_list with_name(std::string_view name, kind_filter only) const {
    return of_first_kind(only, [&](node_kind kind) { return index_.with_name(name, kind); });
  }

  [[nodiscard]] node_list prefixed(std::string_view text, kind_filter only) const {
    const std::string_view prefix = text.substr(0, node_prefix_length(text));
    const std::string_view rest = text.substr(prefix.size());
    if (prefix.empty() || (prefix == transition_prefix && only == node_kind::place))
      return {};
    if (prefix == transition_prefix) // It counts once, which bounds the recursion.
      return rest.starts_with(prefix) ? with_id(rest, node_kind::transition)
                                      : meanings(rest, node_kind::transition);
    const auto look = [&](std::string_view key, kind_filter among) {
      if (prefix == name_prefix)
        return with_name(key, among);
      const node_list exact = with_id(key, among);
      return exact.empty() ? respelt(key, among) : exact;
    };
    const node_list found = look(rest, only);
    return found.empty() && rest.starts_with(transition_prefix) && only != node_kind::place
               ? look(rest.substr(transition_prefix.size()), node_kind::transition)
               : found;
  }

  /// An id with `_` for `-`, or with escapes as in `%0A`, or after its name as in "send (t1)", or
  /// after the net's as in TAPAAL's `Component.place`.
  [[nodiscard]] node_list respelt(std::string_view text, kind_filter only) const {
    return of_first_kind(only, [&](node_kind kind) {
      node_list found = index_.with_underscores(text, kind);
      if (found.empty() && contains(text, "%"))
        found = index_.with_id(unescaped(text), kind);
      if (const std::string component = index_.net_id() + '.';
          found.empty() && component != "." && text.starts_with(component))
        found = index_.with_id(text.substr(component.size()), kind);
      if (const std::size_t open = text.rfind(" (");
          found.empty() && open != std::string_view::npos && text.ends_with(')')) {
        found = index_.with_id(text.substr(open + 2, text.size() - open - 3), kind);
        std::erase_if(found,
                      [&](node_id node) { return index_.name(node) != text.substr(0, open); });
      }
      return found;
    });
  }

  /// Whether an id or a name in a list may go on like this: with the next item, a binding or a
  /// direction.
  static bool may_follow(std::string_view rest) {
    rest = trim(rest);
    return is_one_of(rest.substr(0, 1), "", ",", "(") || rest.starts_with(":high") ||
           rest.starts_with(":low");
  }

  /// Whether a list takes this for one item, and not with the next for a node that has a comma.
  [[nodiscard]] bool stays_apart(std::string_view item, kind_filter only) const {
    if (split(item, only) != std::vector{item} || item.starts_with(','))
      return false;
    for (std::size_t skip = 1; skip != 0; item.remove_prefix(skip = node_prefix_length(item)))
      for (const auto& each : index_.texts_with_commas(item.substr(0, item.find(',')))) {
        const std::string_view text = each.text;
        if (text.starts_with(item) && text.substr(item.size()).starts_with(',') &&
            may_start_item(text.substr(item.size() + 1), only))
          return false;
      }
    return true;
  }

  [[nodiscard]] bool may_start_item(std::string_view text, kind_filter only) const {
    const std::string_view head = text.substr(0, text.find(','));
    return trim(head).empty() || node_prefix_length(head) != 0 ||
           !meanings(trim(head), only).empty() || !index_.texts_with_commas(head).empty();
  }

  /// Such as "'id:P3' for the place named 'P4'".
  [[nodiscard]] std::string choice(node_id node, std::string_view text, kind_filter only) const {
    const std::string id = index_.id(node);
    const std::string name = index_.name(node);
    std::string spelling = std::string(id == text ? id_prefix : name_prefix).append(text);
    if (meanings(spelling, only) != node_list{node})
      spelling = spell(node, only, false);
    return quote(spelling) + " for the " + (node.is_place() ? "place" : "transition") +
           (id == text && !name.empty() ? " named " + quote(name) : " with the id " + quote(id));
  }

  node_index<Net> index_;
  node_naming naming_;
};

} // namespace detail
} // namespace pnslice

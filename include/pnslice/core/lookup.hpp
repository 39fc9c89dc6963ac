// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/detail/nearest_name.hpp>
#include <pnslice/core/detail/text.hpp>
#include <pnslice/core/error.hpp>

#include <algorithm>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice {
namespace detail {

template <dense_id Id>
inline constexpr std::string_view kind_name = std::same_as<Id, place_id> ? "place" : "transition";

inline constexpr std::string_view transition_prefix = "transition:";

template <dense_id Id, transition_arcs Net>
[[nodiscard]] id_range<Id> all_ids(const Net& net) {
  return id_range<Id>(std::same_as<Id, place_id> ? net.place_count() : net.transition_count());
}

template <dense_id Id, named_net Net, class Matches>
[[nodiscard]] std::optional<Id> only_match(const Net& net, std::string_view text, Matches matches) {
  std::optional<Id> found;
  for (const Id node : all_ids<Id>(net)) {
    if (!matches(node))
      continue;
    if (found)
      throw input_error("the " + std::string(kind_name<Id>) + " name " + quote(text) +
                        " is ambiguous; use an id such as " + quote(net.id(*found)) + " or " +
                        quote(net.id(node)));
    found = node;
  }
  return found;
}

template <dense_id Id, named_net Net>
[[nodiscard]] std::optional<Id> find_by_id(const Net& net, std::string_view id) {
  if constexpr (std::same_as<Id, place_id> && requires { net.find_place(id); })
    return net.find_place(id);
  else if constexpr (std::same_as<Id, transition_id> && requires { net.find_transition(id); })
    return net.find_transition(id);
  else
    return only_match<Id>(net, id, [&](Id node) { return net.id(node) == id; });
}

template <dense_id Id, named_net Net>
[[nodiscard]] std::optional<Id> find_named(const Net& net, std::string_view text) {
  if (text.empty())
    return std::nullopt;
  if (const auto found = find_by_id<Id>(net, text))
    return found;
  if constexpr (requires(Id node) { net.name(node) == text; })
    if (const auto found =
            only_match<Id>(net, text, [&](Id node) { return net.name(node) == text; }))
      return found;
  const bool may_be_escaped = contains(text, "%");
  return only_match<Id>(net, text, [&](Id node) {
    const auto& id = net.id(node);
    return std::ranges::equal(std::string_view(id), text, {},
                              [](char c) { return c == '-' ? '_' : c; }) ||
           (may_be_escaped && one_line(id) == text);
  });
}

template <dense_id Id, named_net Net>
void consider_names(const Net& net, nearest_name& nearest) {
  for (const Id node : all_ids<Id>(net)) {
    nearest.consider(net.id(node));
    if constexpr (requires { nearest.consider(net.name(node)); })
      if (net.name(node) != net.id(node))
        nearest.consider(net.name(node));
  }
}

template <dense_id Id, named_net Net>
[[nodiscard]] Id require_named(const Net& net, std::string_view text) {
  if (const auto found = find_named<Id>(net, text))
    return *found;
  if (text.empty())
    throw input_error("the name of a " + std::string(kind_name<Id>) + " is missing");
  nearest_name nearest(text);
  consider_names<Id>(net, nearest);
  throw input_error(nearest.complaint(kind_name<Id>));
}

/// The items of a comma-separated list. An id or a name may hold commas itself, and the longest
/// that fits wins; a blank after a comma keeps two items apart. An item may go on with a colon.
/// Empty items are left out, unless there is no other.
template <dense_id... Ids, named_net Net>
[[nodiscard]] std::vector<std::string_view> split_names(const Net& net, std::string_view list) {
  std::vector<std::string> with_commas;
  const auto note = [&](std::string_view name) {
    if (!contains(name, ",") || !contains(list, name))
      return;
    with_commas.emplace_back(name);
    with_commas.push_back(std::string(transition_prefix).append(name));
  };
  const auto note_all = [&](auto nodes) {
    for (const auto node : nodes) {
      note(net.id(node));
      if constexpr (requires { note(net.name(node)); })
        note(net.name(node));
    }
  };
  if (contains(list, ","))
    (note_all(all_ids<Ids>(net)), ...);
  std::vector<std::string_view> items;
  for (std::size_t end = 0; end != std::string_view::npos; list.remove_prefix(end + 1)) {
    list = trim(list);
    std::size_t length = 0;
    for (const std::string& name : with_commas)
      if (list.starts_with(name) &&
          is_one_of(trim(list.substr(name.size())).substr(0, 1), "", ",", ":"))
        length = std::max(length, name.size());
    end = list.find(',', length);
    if (const std::string_view item = trim(list.substr(0, end)); !item.empty())
      items.push_back(item);
  }
  if (items.empty())
    items.emplace_back();
  return items;
}

/// A warning for each text that is the id of one node and the name of another.
template <dense_id Id, named_net Net>
[[nodiscard]] std::vector<std::string> name_clashes(const Net& net,
                                                    std::vector<std::string_view> typed) {
  std::vector<std::string> warnings;
  if constexpr (requires(Id node) { std::string_view(net.name(node)); }) {
    std::ranges::sort(typed);
    std::vector<bool> warned(typed.size());
    for (const Id node : all_ids<Id>(net)) {
      const auto& name = net.name(node);
      const auto at = std::lower_bound(typed.begin(), typed.end(), std::string_view(name));
      const auto position = static_cast<std::size_t>(at - typed.begin());
      if (at == typed.end() || *at != name || *at == net.id(node) || warned[position])
        continue;
      warned[position] = true;
      if (const auto taken = find_by_id<Id>(net, *at); taken && net.name(*taken) != name)
        warnings.push_back(quote(name) + " is the id of one " + std::string(kind_name<Id>) +
                           " and the name of another; the id counts, so write " +
                           quote(net.id(node)) + " for the other");
    }
  }
  return warnings;
}

} // namespace detail

/// The place with this id, else with this unique name, else with this id once `-` is read as `_`.
/// Throws an input_error that suggests the nearest.
template <named_net Net>
[[nodiscard]] place_id place_named(const Net& net, std::string_view text) {
  return detail::require_named<place_id>(net, text);
}

/// As place_named.
template <named_net Net>
[[nodiscard]] transition_id transition_named(const Net& net, std::string_view text) {
  return detail::require_named<transition_id>(net, text);
}

/// Reads a list such as "T1,T2,T1"; a blank one is the empty sequence.
template <named_net Net>
[[nodiscard]] firing_sequence parse_sequence(const Net& net, std::string_view list) {
  firing_sequence sequence;
  if (!detail::trim(list).empty())
    for (const std::string_view item : detail::split_names<transition_id>(net, list))
      sequence.push_back(transition_named(net, item));
  return sequence;
}

/// A place or a transition: ids go before names, and places before transitions, unless
/// `transition:` stands in front.
template <named_net Net>
[[nodiscard]] node_id node_named(const Net& net, std::string_view text) {
  if (const auto p = detail::find_by_id<place_id>(net, text))
    return *p;
  if (const auto t = detail::find_by_id<transition_id>(net, text))
    return *t;
  if (const auto p = detail::find_named<place_id>(net, text))
    return *p;
  if (const auto t = detail::find_named<transition_id>(net, text))
    return *t;
  if (text.starts_with(detail::transition_prefix))
    return transition_named(net, text.substr(detail::transition_prefix.size()));
  detail::nearest_name nearest(text);
  detail::consider_names<place_id>(net, nearest);
  detail::consider_names<transition_id>(net, nearest);
  throw input_error(nearest.complaint("node"));
}

/// A warning for each item of a criterion or a sequence that is one node's id and another's name.
/// The id counts, which may surprise someone who sees only names in an editor.
template <named_net Net>
[[nodiscard]] std::vector<std::string> name_warnings(const Net& net, std::string_view list,
                                                     node_kind kind) {
  if (kind == node_kind::transition)
    return detail::name_clashes<transition_id>(net, detail::split_names<transition_id>(net, list));
  std::vector<std::string_view> items = detail::split_names<place_id>(net, list);
  for (std::string_view& item : items)
    if (!detail::find_by_id<place_id>(net, item))
      item = item.substr(0, item.rfind(':'));
  return detail::name_clashes<place_id>(net, std::move(items));
}

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/detail/text.hpp>
#include <pnslice/core/error.hpp>
#include <pnslice/core/id_set.hpp>
#include <pnslice/core/lookup.hpp>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {

/// Whether it matters that a place can hold many tokens, few, or both.
enum class direction : std::uint8_t { high = 1, low = 2, both = 3 };

namespace detail {

[[nodiscard]] constexpr bool includes(direction wanted, direction part) noexcept {
  return (static_cast<unsigned>(wanted) & static_cast<unsigned>(part)) != 0;
}

} // namespace detail

/// The places to slice for. Of the built-in slicers, only `rakow_safety` reads their directions.
class criterion {
public:
  criterion() = default;
  criterion(std::initializer_list<place_id> wanted) : criterion(place_set(wanted)) {}
  explicit criterion(place_set wanted, direction way = direction::both) {
    if (detail::includes(way, direction::high))
      high_ = wanted;
    if (detail::includes(way, direction::low))
      low_ = std::move(wanted);
  }

  /// Directions given for one place add up.
  criterion& add(place_id p, direction way = direction::both) {
    if (detail::includes(way, direction::high))
      high_.insert(p);
    if (detail::includes(way, direction::low))
      low_.insert(p);
    return *this;
  }

  [[nodiscard]] const place_set& high() const noexcept { return high_; }
  [[nodiscard]] const place_set& low() const noexcept { return low_; }
  [[nodiscard]] place_set places() const { return high_ | low_; }

  friend bool operator==(const criterion&, const criterion&) = default;

private:
  place_set high_;
  place_set low_;
};

namespace detail {

template <transition_arcs Net>
void require_places_of(const Net& net, const place_set& wanted) {
  if (!id_set_access::all_below(wanted, net.place_count()))
    throw input_error("the criterion has a place that is not in this net");
}

} // namespace detail

struct wanted_place {
  place_id place;
  direction way;
};

struct wanted_node {
  node_id node;
  /// Always `both` for a transition.
  direction way = direction::both;

  friend bool operator==(const wanted_node&, const wanted_node&) = default;
};

namespace detail {

/// `*` stands for any text.
[[nodiscard]] inline bool fits_pattern(std::string_view text, std::string_view pattern) {
  const std::vector<std::string_view> parts = split(pattern, '*');
  if (!text.starts_with(parts.front()))
    return false;
  text.remove_prefix(parts.front().size());
  for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
    const std::size_t at = text.find(parts[i]);
    if (at == std::string_view::npos)
      return false;
    text.remove_prefix(at + parts[i].size());
  }
  return text.ends_with(parts.back());
}

/// The places whose id or name fits, or else the transitions.
template <named_net Net>
[[nodiscard]] node_list nodes_that_fit(const node_finder<Net>& finder, std::string_view pattern,
                                       kind_filter only) {
  if (pattern.starts_with(transition_prefix) && !only)
    return nodes_that_fit(finder, pattern.substr(transition_prefix.size()), node_kind::transition);
  const std::string_view prefix = pattern.substr(0, node_prefix_length(pattern));
  const std::string_view rest = pattern.substr(prefix.size());
  node_list found;
  finder.nodes().for_each_node(only, [&](node_id node, std::string_view id, std::string_view name) {
    if ((found.empty() || found[0].is_place() == node.is_place()) &&
        ((prefix != name_prefix && fits_pattern(id, rest)) ||
         (prefix != id_prefix && fits_pattern(name.empty() ? id : name, rest))))
      found.push_back(node);
  });
  if (found.empty())
    throw input_error("no " + std::string(kind_word(only)) + " fits the pattern " + quote(pattern));
  return found;
}

template <named_net Net>
[[nodiscard]] std::vector<wanted_node> parse_wanted(const Net& net, std::string_view list,
                                                    node_naming naming, kind_filter only) {
  const node_finder finder(net, naming);
  std::vector<wanted_node> all;
  for (const std::string_view item : finder.split(list, only)) {
    const bool has_direction = item.ends_with(":high") || item.ends_with(":low");
    const std::string_view stem = has_direction ? item.substr(0, item.rfind(':')) : item;
    const auto whole = finder.find(item, only);
    const auto directed = has_direction && !(whole && whole->is_place())
                              ? finder.find(stem, node_kind::place)
                              : std::nullopt;
    const direction way = item.ends_with(":high") ? direction::high : direction::low;
    if (directed)
      all.push_back({*directed, way});
    else if (whole)
      all.push_back({*whole});
    else if (contains(stem, "*"))
      for (const node_id node :
           nodes_that_fit(finder, stem, has_direction ? node_kind::place : only))
        all.push_back({node, has_direction ? way : direction::both});
    else
      finder.refuse(stem, has_direction ? node_kind::place : only, "place");
  }
  return all;
}

} // namespace detail

/// The items of a list such as "P6,P9" or "buffer:high,id:lock:low", in their order. See
/// `place_named` for the names. A place that is really called "p:high" wins over the suffix. An
/// item with `*` that is no name stands for all places whose id or name fits it.
template <named_net Net>
[[nodiscard]] std::vector<wanted_place>
parse_wanted_places(const Net& net, std::string_view list,
                    node_naming naming = node_naming::either) {
  std::vector<wanted_place> all;
  for (const wanted_node& each : detail::parse_wanted(net, list, naming, node_kind::place))
    all.push_back({each.node.place(), each.way});
  return all;
}

/// The same list as a criterion.
template <named_net Net>
[[nodiscard]] criterion parse_criterion(const Net& net, std::string_view list,
                                        node_naming naming = node_naming::either) {
  criterion wanted;
  for (const wanted_place& each : parse_wanted_places(net, list, naming))
    wanted.add(each.place, each.way);
  return wanted;
}

} // namespace pnslice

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

namespace detail {

/// Such as "buffer:high". Nothing without that suffix, or if no place comes before it.
template <named_net Net>
[[nodiscard]] std::optional<wanted_place> directed_place(const node_finder<Net>& finder,
                                                         std::string_view item) {
  if (!item.ends_with(":high") && !item.ends_with(":low"))
    return std::nullopt;
  const auto found = finder.find(item.substr(0, item.rfind(':')), node_kind::place);
  if (!found)
    return std::nullopt;
  return wanted_place{found->place(), item.ends_with(":high") ? direction::high : direction::low};
}

template <named_net Net>
[[noreturn]] void refuse_item(const node_finder<Net>& finder, std::string_view item,
                              kind_filter only) {
  if (item.ends_with(":high") || item.ends_with(":low"))
    finder.refuse(item.substr(0, item.rfind(':')), node_kind::place, "place");
  finder.refuse(item, only, "place");
}

} // namespace detail

/// The items of a list such as "P6,P9" or "buffer:high,id:lock:low", in their order. See
/// `place_named` for the names. A place that is really called "p:high" wins over the suffix.
template <named_net Net>
[[nodiscard]] std::vector<wanted_place>
parse_wanted_places(const Net& net, std::string_view list,
                    node_naming naming = node_naming::either) {
  const detail::node_finder finder(net, naming);
  std::vector<wanted_place> all;
  for (const std::string_view item : finder.split(list, node_kind::place)) {
    if (const auto whole = finder.find(item, node_kind::place))
      all.push_back({whole->place(), direction::both});
    else if (const auto directed = detail::directed_place(finder, item))
      all.push_back(*directed);
    else
      detail::refuse_item(finder, item, node_kind::place);
  }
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

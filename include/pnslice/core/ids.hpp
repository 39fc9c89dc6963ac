// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

namespace pnslice {

/// Places and transitions are each numbered from 0 without gaps.
enum class place_id : std::uint32_t {};
enum class transition_id : std::uint32_t {};

/// A number of tokens, or the weight of an arc.
using token_count = std::uint64_t;

/// Wide enough for any weighted sum of token counts. fmt can print it.
__extension__ using wide_int = __int128;

using firing_sequence = std::vector<transition_id>;

template <class Id>
concept dense_id = std::same_as<Id, place_id> || std::same_as<Id, transition_id>;

template <dense_id Id>
[[nodiscard]] constexpr std::uint32_t index(Id id) noexcept {
  return static_cast<std::uint32_t>(id);
}

enum class node_kind : std::uint8_t { place, transition };

/// Either a place or a transition.
class node_id {
public:
  constexpr node_id(place_id place) noexcept : number_(index(place)), kind_(node_kind::place) {}
  constexpr node_id(transition_id transition) noexcept
      : number_(index(transition)), kind_(node_kind::transition) {}

  [[nodiscard]] constexpr bool is_place() const noexcept { return kind_ == node_kind::place; }
  /// Requires is_place().
  [[nodiscard]] constexpr place_id place() const noexcept { return place_id{number_}; }
  /// Requires !is_place().
  [[nodiscard]] constexpr transition_id transition() const noexcept {
    return transition_id{number_};
  }

  friend constexpr bool operator==(node_id, node_id) = default;

private:
  std::uint32_t number_;
  node_kind kind_;
};

namespace detail {

template <dense_id Id>
[[nodiscard]] constexpr Id to_id(std::size_t number) noexcept {
  return Id{static_cast<std::uint32_t>(number)};
}

/// The ids below a count. It stands in for std::views::iota, which clang 14 cannot compile.
template <dense_id Id>
class id_range {
public:
  struct iterator {
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;
    using value_type = Id;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Id;

    std::size_t number = 0;

    constexpr Id operator*() const noexcept { return to_id<Id>(number); }
    constexpr iterator& operator++() noexcept {
      ++number;
      return *this;
    }
    constexpr iterator operator++(int) noexcept { return {number++}; }
    friend constexpr bool operator==(iterator, iterator) = default;
  };

  constexpr explicit id_range(std::size_t count) noexcept : count_(count) {}
  [[nodiscard]] constexpr iterator begin() const noexcept { return {0}; }
  [[nodiscard]] constexpr iterator end() const noexcept { return {count_}; }

private:
  std::size_t count_;
};

} // namespace detail
} // namespace pnslice

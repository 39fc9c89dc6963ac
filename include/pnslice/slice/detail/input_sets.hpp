// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/core/detail/jagged_array.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace pnslice::detail {

/// In ascending order.
using place_list = std::span<const place_id>;

/// Reads input sets into one buffer, so each is valid until the next.
class input_reader {
public:
  explicit input_reader(std::size_t most_inputs) : room_(most_inputs) {}

  template <transition_arcs Net>
  [[nodiscard]] place_list operator()(const Net& net, transition_id t) {
    auto end = room_.begin();
    net.for_each_input(t, [&](place_id p, token_count /*weight*/) { *end++ = p; });
    if (!std::is_sorted(room_.begin(), end)) [[unlikely]]
      std::sort(room_.begin(), end);
    return {room_.begin(), end};
  }

private:
  std::vector<place_id> room_;
};

/// Numbers the nodes of Yu's structural dependency graph that are not single places.
class input_sets {
public:
  using number = std::uint32_t;

  /// A sum, so that a difference of sets can be looked up without building it.
  [[nodiscard]] static std::uint64_t hash(place_list places) noexcept {
    std::uint64_t sum = 0;
    for (const place_id p : places)
      sum += scramble(index(p));
    return sum;
  }

  [[nodiscard]] number size() const noexcept { return static_cast<number>(members_.rows()); }
  [[nodiscard]] place_list operator[](number set) const noexcept { return members_[set]; }

  template <std::predicate<place_list> Matches>
  [[nodiscard]] std::optional<number> find(std::uint64_t set_hash, Matches matches) const {
    return by_hash_.find(set_hash, [&](number set) { return matches(members_[set]); });
  }

  /// A new set gets the next number.
  number intern(place_list places) {
    const std::uint64_t set_hash = hash(places);
    if (const auto known =
            find(set_hash, [&](place_list other) { return std::ranges::equal(other, places); }))
      return *known;
    const number added = size();
    members_.add_row(places);
    by_hash_.insert(set_hash, added);
    return added;
  }

private:
  jagged_array<place_id> members_;
  hash_index by_hash_;
};

} // namespace pnslice::detail

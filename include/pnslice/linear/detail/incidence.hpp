// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

struct sparse_entry {
  std::uint32_t of;
  std::int64_t factor;

  friend bool operator==(const sparse_entry&, const sparse_entry&) = default;
  friend bool operator<(const sparse_entry& a, const sparse_entry& b) noexcept {
    return std::pair(a.of, a.factor) < std::pair(b.of, b.factor);
  }
};

/// In ascending order, and without zeros.
using sparse_row = std::vector<sparse_entry>;

/// An effect of this size or more is cut down to it. Whoever meets it must give up.
inline constexpr std::int64_t largest_effect = std::int64_t{1} << 62U;

/// For each place, the effect of each transition on it. `go_on(entries)` is asked after each
/// transition, and there is no result if it says no.
template <transition_arcs Net, std::predicate<std::uint64_t> GoOn>
[[nodiscard]] std::optional<std::vector<sparse_row>> effects_by_place(const Net& net, GoOn go_on) {
  std::vector<sparse_row> rows(net.place_count());
  std::vector<wide_int> effects(net.place_count());
  for (const transition_id t : transitions(net)) {
    std::uint64_t entries = 0;
    const auto record = [&](place_id p, token_count /*weight*/) {
      if (const wide_int effect = std::exchange(effects[index(p)], 0); effect != 0) {
        rows[index(p)].push_back({index(t), static_cast<std::int64_t>(std::clamp<wide_int>(
                                                effect, -largest_effect, largest_effect))});
        ++entries;
      }
    };
    net.for_each_input(t, [&](place_id p, token_count weight) { effects[index(p)] -= weight; });
    net.for_each_output(t, [&](place_id p, token_count weight) { effects[index(p)] += weight; });
    net.for_each_input(t, record);
    net.for_each_output(t, record);
    if (!go_on(entries))
      return std::nullopt;
  }
  return rows;
}

template <transition_arcs Net>
[[nodiscard]] std::vector<sparse_row> effects_by_place(const Net& net) {
  return effects_by_place(net, [](std::uint64_t /*entries*/) { return true; }).value();
}

[[nodiscard]] inline std::vector<sparse_row> transposed(const std::vector<sparse_row>& rows,
                                                        std::size_t columns) {
  std::vector<sparse_row> result(columns);
  for (std::uint32_t row = 0; row < rows.size(); ++row)
    for (const sparse_entry& each : rows[row])
      result[each.of].push_back({row, each.factor});
  return result;
}

/// Adds up the entries of each index.
[[nodiscard]] inline sparse_row normalised(sparse_row entries) {
  std::ranges::sort(entries, {}, &sparse_entry::of);
  sparse_row row;
  for (const sparse_entry& each : entries) {
    if (row.empty() || row.back().of != each.of)
      row.push_back(each);
    else
      row.back().factor = static_cast<std::int64_t>(std::clamp<wide_int>(
          wide_int{row.back().factor} + each.factor, -largest_effect, largest_effect));
  }
  std::erase_if(row, [](const sparse_entry& each) { return each.factor == 0; });
  return row;
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/core/detail/strong_components.hpp>
#include <pnslice/logic/detail/path_formula.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A generalised Büchi automaton with its marks on the edges. It starts in state 0, and accepts by
/// a cycle on which no mark is always missing.
struct buchi {
  static constexpr letter all_marks = ~letter{0};

  struct edge {
    std::uint32_t target;
    /// The atoms that must hold, and those that must not.
    letter holding;
    letter failing;
    letter missing;

    [[nodiscard]] bool reads(letter atoms) const noexcept {
      return (atoms & (holding | failing)) == holding;
    }
    /// Whether this makes an edge with the same target needless.
    [[nodiscard]] bool covers(const edge& other) const noexcept {
      return ((holding & ~other.holding) | (failing & ~other.failing) |
              (missing & ~other.missing)) == 0;
    }
    [[nodiscard]] auto key() const noexcept {
      return std::tuple(target, holding, failing, missing);
    }
    friend bool operator==(const edge&, const edge&) = default;
    friend bool operator<(const edge& a, const edge& b) noexcept { return a.key() < b.key(); }
  };

  std::vector<std::vector<edge>> edges;

  [[nodiscard]] bool accepts_anything_from(std::uint32_t state) const {
    return std::ranges::count(edges[state], edge{state, 0, 0, 0}) != 0;
  }

  /// Removes the edges that lead to no accepting cycle, merges bisimilar states, and puts each
  /// state's edges in order of their distance from such a cycle.
  void shrink(budget& meter) {
    prune();
    merge(meter);
    prune();
  }

private:
  void prune() {
    const components parts =
        strong_components(jagged_array<std::uint32_t>::grouped(edges.size(), [&](auto emit) {
          for (std::size_t state = 0; state < edges.size(); ++state)
            for (const edge& each : edges[state])
              emit(state, each.target);
        }));
    std::vector<letter> missing(parts.count, all_marks);
    std::vector<std::vector<std::uint32_t>> members(parts.count);
    for (std::uint32_t state = 0; state < edges.size(); ++state) {
      members[parts.of[state]].push_back(state);
      for (const edge& each : edges[state])
        missing[parts.of[state]] &=
            parts.of[each.target] == parts.of[state] ? each.missing : all_marks;
    }
    constexpr std::uint32_t never = ~std::uint32_t{0} / 2;
    std::vector<std::uint32_t> distance(parts.count, never);
    const auto distance_after = [&](const edge& each) { return distance[parts.of[each.target]]; };
    for (std::uint32_t part = 0; part < parts.count; ++part) {
      distance[part] = missing[part] == 0 ? 0 : never;
      for (const std::uint32_t state : members[part])
        for (edge& each : edges[state]) {
          distance[part] = std::min(distance[part], distance_after(each) + 1);
          if (missing[part] != 0 || parts.of[each.target] != part)
            each.missing = all_marks;
        }
    }
    for (std::vector<edge>& out : edges) {
      std::erase_if(out, [&](const edge& each) { return distance_after(each) == never; });
      std::ranges::sort(out, {}, [&](const edge& each) {
        return std::tuple(distance_after(each), each.missing, each.key());
      });
    }
  }

  [[nodiscard]] static std::vector<edge> renumbered(std::vector<edge> out,
                                                    const std::vector<std::uint32_t>& numbers) {
    for (edge& each : out)
      each.target = numbers[each.target];
    std::sort(out.begin(), out.end());
    std::vector<edge> kept; // An edge sorts before those that it covers.
    for (const edge& each : out)
      if (std::ranges::none_of(kept, [&](const edge& other) {
            return other.target == each.target && other.covers(each);
          }))
        kept.push_back(each);
    return kept;
  }

  void merge(budget& meter) {
    std::vector<std::uint32_t> classes(edges.size());
    std::map<std::pair<std::uint32_t, std::vector<edge>>, std::uint32_t> numbers;
    for (std::vector<std::uint32_t> before; std::exchange(before, classes) != classes;) {
      numbers.clear();
      for (std::size_t state = 0; state < edges.size(); ++state) {
        meter.spend(edges[state].size() * edges[state].size() + 16);
        classes[state] = numbers
                             .try_emplace({before[state], renumbered(edges[state], before)},
                                          static_cast<std::uint32_t>(numbers.size()))
                             .first->second;
      }
    }
    edges.resize(numbers.size());
    for (const auto& [signature, number] : numbers)
      edges[number] = signature.second;
  }
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/id_set.hpp>
#include <pnslice/graph/slice.hpp>
#include <pnslice/slice/detail/condensation.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Up to 64 sets of ids at once: each id has a word whose bit i says that it is in set i.
template <dense_id Id>
class set_columns {
public:
  explicit set_columns(std::size_t id_count)
      : blocks_(id_count / block_bits + 1), used_(blocks_.size()) {}

  void add(Id id, std::uint64_t sets) {
    const id_block where = block_of(id);
    if (std::exchange(used_[where.number], 1) == 0)
      touched_.push_back(where.number);
    blocks_[where.number][index(id) % block_bits] |= sets;
  }

  /// Moves set i into `slices[i].*part`.
  void take(std::span<slice> slices, id_set<Id> slice::*part) {
    std::ranges::sort(touched_);
    for (const std::uint32_t number : touched_) {
      square& bits = blocks_[number];
      transpose(bits);
      for (std::size_t i = 0; i < slices.size(); ++i)
        if (bits[i] != 0)
          id_set_access::blocks(slices[i].*part).push_back({number, bits[i]});
      bits = {};
      used_[number] = 0;
    }
    touched_.clear();
  }

private:
  using square = std::array<std::uint64_t, block_bits>;

  /// Swaps the off-diagonal quarters, then those of each quarter, and so on.
  static void transpose(square& bits) noexcept {
    std::uint64_t mask = 0xFFFFFFFFU;
    for (std::uint32_t width = block_bits / 2; width != 0; width /= 2, mask ^= mask << width) {
      for (std::uint32_t base = 0; base < block_bits; base += 2 * width) {
        for (std::uint32_t row = base; row < base + width; ++row) {
          const std::uint64_t swapped = (bits[row] >> width ^ bits[row + width]) & mask;
          bits[row] ^= swapped << width;
          bits[row + width] ^= swapped;
        }
      }
    }
  }

  std::vector<square> blocks_;
  std::vector<std::uint8_t> used_;
  std::vector<std::uint32_t> touched_;
};

/// Finds up to 64 closures in one pass over the components that any of them reaches.
class parallel_sweep {
public:
  parallel_sweep(const condensation& graph, std::size_t place_count, std::size_t transition_count)
      : graph_(graph), sets_(graph.size()), places_(place_count), transitions_(transition_count) {}

  void seed(std::size_t set, std::uint32_t component) { reach(component, std::uint64_t{1} << set); }

  /// Fills `slices[i]` with the closure of set i's seeds.
  void run(std::span<slice> slices) {
    // Edges lead to lower numbers, so the highest open component has all its bits.
    while (!open_.empty()) {
      std::ranges::pop_heap(open_);
      const std::uint32_t component = open_.back();
      open_.pop_back();
      const std::uint64_t sets = std::exchange(sets_[component], 0);
      for (const std::uint32_t next : graph_.successors(component))
        reach(next, sets);
      graph_.for_each_member(
          component, [&](place_id p) { places_.add(p, sets); },
          [&](transition_id t) { transitions_.add(t, sets); });
    }
    places_.take(slices, &slice::places);
    transitions_.take(slices, &slice::transitions);
  }

private:
  void reach(std::uint32_t component, std::uint64_t sets) {
    if (sets_[component] == 0) {
      open_.push_back(component);
      std::ranges::push_heap(open_);
    }
    sets_[component] |= sets;
  }

  const condensation& graph_;
  std::vector<std::uint64_t> sets_;
  std::vector<std::uint32_t> open_;
  set_columns<place_id> places_;
  set_columns<transition_id> transitions_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/graph/detail/compact_net.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace pnslice::detail {

/// Markings as trees that share equal subtrees, so equal markings have the same root. A step costs
/// the paths to the places that it changes, however large the net and however many are marked.
class marking_tree {
public:
  enum class root : std::uint32_t {};
  static constexpr root initial{0};

  marking_tree(const marking& first, budget& meter) : first_(first), meter_(meter) {
    while (width_ < first.size())
      width_ *= fan_out;
    number_of({});
  }

  [[nodiscard]] std::size_t bytes() const noexcept {
    return nodes_.size() * sizeof(node) + known_.bytes();
  }

  /// `changes` must be in ascending order of place. Throws search_stopped.
  [[nodiscard]] root changed(root from, std::span<const compact_net::change> changes) {
    return root{changed(static_cast<std::uint32_t>(from), width_, changes)};
  }

  /// Calls `visit(place, tokens in to)` for each place where the two differ.
  template <class Visit>
  void for_each_difference(root from, root to, Visit visit) const {
    compare(static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to), 0, width_, visit);
  }

private:
  static constexpr std::size_t fan_out = 8;
  static constexpr std::size_t leaf_width = fan_out / 2;
  static constexpr std::uint64_t work_per_node = 16;

  /// The numbers of the children. A leaf has instead the bits in which its places differ from the
  /// initial marking, so that node 0, all zeros, stands for any subtree that has not changed.
  using node = std::array<std::uint32_t, fan_out>;
  using leaf = std::array<token_count, leaf_width>;

  std::uint32_t number_of(const node& wanted) {
    constexpr std::size_t most_nodes = std::size_t{1} << 31U;
    meter_.note(work_per_node);
    std::uint64_t hash = 0;
    for (const std::uint64_t word : std::bit_cast<leaf>(wanted))
      hash = scramble(hash + word);
    if (const auto found = known_.find(hash, [&](std::uint32_t n) { return nodes_[n] == wanted; }))
      return *found;
    if (nodes_.size() == most_nodes)
      throw search_stopped{
          {unknown::cause::memory_limit, "the search holds as many markings as it can number"}};
    const auto number = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(wanted);
    known_.insert(hash, number);
    return number;
  }

  std::uint32_t changed(std::uint32_t number, std::size_t width,
                        std::span<const compact_net::change> changes) {
    if (width == leaf_width) {
      auto flipped = std::bit_cast<leaf>(nodes_[number]);
      for (const compact_net::change& change : changes) {
        token_count& bits = flipped[change.place % leaf_width];
        bits = change.applied_to(bits ^ first_[change.place]) ^ first_[change.place];
      }
      return number_of(std::bit_cast<node>(flipped));
    }
    node children = nodes_[number];
    const auto child_of =
        [shift = std::countr_zero(width / fan_out)](const compact_net::change& change) {
          return (change.place >> shift) % fan_out;
        };
    for (auto first = changes.begin(); first != changes.end();) {
      const std::size_t child = child_of(*first);
      const auto last = std::find_if(first, changes.end(), [&](const compact_net::change& each) {
        return child_of(each) != child;
      });
      children[child] = changed(children[child], width / fan_out, {first, last});
      first = last;
    }
    return number_of(children);
  }

  template <class Visit>
  void compare(std::uint32_t from, std::uint32_t to, std::size_t first_place, std::size_t width,
               Visit& visit) const {
    if (from == to)
      return;
    meter_.note(fan_out / 2);
    if (width == leaf_width) {
      const auto before = std::bit_cast<leaf>(nodes_[from]);
      const auto after = std::bit_cast<leaf>(nodes_[to]);
      for (std::size_t i = 0; i < leaf_width; ++i)
        if (before[i] != after[i])
          visit(static_cast<std::uint32_t>(first_place + i), after[i] ^ first_[first_place + i]);
      return;
    }
    for (std::size_t i = 0; i < fan_out; ++i)
      compare(nodes_[from][i], nodes_[to][i], first_place + i * (width / fan_out), width / fan_out,
              visit);
  }

  const marking& first_;
  budget& meter_;
  std::size_t width_ = leaf_width; // The places under a root.
  std::vector<node> nodes_;
  hash_index known_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/graph/detail/compact_net.hpp>
#include <pnslice/logic/formula.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

namespace pnslice::detail::symmetry {

/// For each vertex, its image.
using permutation = std::vector<std::uint32_t>;
/// For each vertex, a hash of what is known of it. Vertices that differ in it cannot be swapped.
using colouring = std::vector<std::uint64_t>;

/// A net, its initial marking and a condition as one graph, whose automorphisms keep all three. The
/// places are its first vertices.
class labelled_graph {
public:
  labelled_graph(const compact_net& net, const formula& goal) {
    for (const token_count tokens : net.initial)
      add_vertex({sort::place, tokens, 0});
    for (std::uint32_t t = 0; t < net.transition_count(); ++t) {
      const std::uint32_t v = add_vertex({sort::transition, 0, 0});
      for (const compact_net::guard& guard : net.guards[t])
        join(v, guard.place, {sort::guard, guard.weight, guard.inhibits});
      for (const compact_net::change& change : net.changes[t])
        join(v, change.place, {sort::change, change.amount, change.raises});
    }
    add_formula(goal);
    edges_ = jagged_array<edge>::grouped(size(), [&](auto emit) {
      for (const auto& [from, each] : joins_)
        emit(from, each);
    });
    joins_ = {};
    for (std::uint32_t v = 0; v < size(); ++v)
      std::ranges::sort(edges_[v]);
  }

  [[nodiscard]] std::uint32_t size() const noexcept {
    return static_cast<std::uint32_t>(kinds_.size());
  }
  [[nodiscard]] const colouring& kinds() const noexcept { return kinds_; }

  /// Mixes each vertex's colour with those around it.
  void blend(colouring& colours, budget& meter) const {
    meter.spend(edges_.item_count() + size());
    blended_.resize(size());
    for (std::uint32_t v = 0; v < size(); ++v) {
      std::uint64_t sum = scramble(colours[v]);
      for (const auto& [to, label] : edges_[v])
        sum += scramble(colours[to] ^ (std::uint64_t{label} + 1) << 32U);
      blended_[v] = sum;
    }
    colours.swap(blended_);
  }

  /// Exact, so that no answer rests on a hash.
  [[nodiscard]] bool is_kept_by(const permutation& image, budget& meter) const {
    std::vector<edge> moved;
    for (std::uint32_t v = 0; v < size(); ++v) {
      meter.spend(1 + 2 * edges_[v].size());
      moved.clear();
      for (const auto& [to, label] : edges_[v])
        moved.emplace_back(image[to], label);
      std::ranges::sort(moved);
      if (kinds_[v] != kinds_[image[v]] || !std::ranges::equal(moved, edges_[image[v]]))
        return false;
    }
    return true;
  }

private:
  enum class sort : std::uint8_t { place, transition, guard, change, subformula, operand, term };
  using meaning = std::tuple<sort, wide_int, int>;
  /// Where it leads, and its label.
  using edge = std::pair<std::uint32_t, std::uint32_t>;

  std::uint32_t number_of(const meaning& given) {
    return numbers_.try_emplace(given, static_cast<std::uint32_t>(numbers_.size())).first->second;
  }

  std::uint32_t add_vertex(const meaning& kind) {
    kinds_.push_back(number_of(kind));
    return size() - 1;
  }

  void join(std::uint32_t from, std::uint32_t to, const meaning& label) {
    joins_.emplace_back(from, edge{to, 2 * number_of(label)});
    joins_.emplace_back(to, edge{from, 2 * number_of(label) + 1});
  }

  std::uint32_t add_formula(const formula& f) {
    constexpr int comparisons = 8;
    const std::uint32_t v =
        add_vertex({sort::subformula, f.constant(),
                    comparisons * static_cast<int>(f.kind()) + static_cast<int>(f.how())});
    for (const term& each : f.terms())
      join(v, index(each.place), {sort::term, each.factor, 0});
    for (const formula& each : f.operands())
      join(v, add_formula(each), {sort::operand, 0, 0});
    return v;
  }

  std::map<meaning, std::uint32_t> numbers_;
  std::vector<std::pair<std::uint32_t, edge>> joins_;
  colouring kinds_;
  jagged_array<edge> edges_;
  mutable colouring blended_;
};

} // namespace pnslice::detail::symmetry

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/symbolic/detail/operation_cache.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail::symbolic {

/// A local state of the node's level, and what goes with it below.
struct edge {
  std::uint32_t value;
  node child;

  friend bool operator==(const edge&, const edge&) = default;
};

class node_holder;

/// Quasi-reduced multi-valued decision diagrams. Equal sets are one node. A node is its position in
/// one array, where its sparse edges follow a header, and it comes after its children.
class forest {
public:
  explicit forest(budget& meter)
      : meter_(meter), cells_(2, edge{}, meter.memory()), table_(smallest, meter.memory()),
        cache_(meter) {}
  forest(const forest&) = delete;
  forest& operator=(const forest&) = delete;

  [[nodiscard]] budget& meter() const noexcept { return meter_; }
  [[nodiscard]] operation_cache& cache() noexcept { return cache_; }

  /// In ascending order of value, and valid until a node is made.
  [[nodiscard]] std::span<const edge> edges(node n) const noexcept {
    return {cells_.data() + n + 1, cells_[n].value};
  }

  [[nodiscard]] node child_of(node n, std::uint32_t value) const noexcept {
    const std::span<const edge> all = edges(n);
    if (value < all.size() && all[value].value == value)
      return all[value].child;
    const auto found = std::ranges::lower_bound(all, value, {}, &edge::value);
    return found != all.end() && found->value == value ? found->child : nothing;
  }

  /// Free for whoever goes through the nodes.
  [[nodiscard]] std::uint32_t& note_on(node n) noexcept { return cells_[n].child; }

  /// Requires edges in ascending order, none of them to `nothing`.
  [[nodiscard]] node make(std::span<const edge> wanted) {
    if (wanted.empty())
      return nothing;
    meter_.note(8 + wanted.size());
    const std::uint32_t hash = hash_of(wanted);
    for (std::size_t at = home_of(hash); table_[at].found != nothing; at = after(at))
      if (table_[at].hash == hash && std::ranges::equal(edges(table_[at].found), wanted))
        return table_[at].found;
    if (cells_.size() + wanted.size() >= std::numeric_limits<node>::max())
      throw search_stopped{{unknown::cause::memory_limit, "the diagram has 2^32 edges"}};
    if (2 * (count_ + 1) > table_.size())
      grow_table();
    if (cells_.size() + wanted.size() >= cells_.capacity())
      cells_.reserve(2 * cells_.size() + wanted.size());
    const auto fresh = static_cast<node>(cells_.size());
    cells_.push_back({static_cast<std::uint32_t>(wanted.size()), 0});
    cells_.insert(cells_.end(), wanted.begin(), wanted.end());
    enter({hash, fresh});
    return fresh;
  }

  [[nodiscard]] std::size_t bytes() const noexcept {
    return (cells_.size() + table_.size()) * sizeof(edge) + cache_.bytes();
  }

  /// Frees what no holder needs, if that is worth it. Nodes get new numbers then.
  void collect_if_due() {
    constexpr std::size_t always_above = std::size_t{1} << 30U;
    if (bytes() > 2 * bytes_kept_ &&
        (bytes() > always_above || 2 * bytes() > meter_.memory_left().value_or(2 * bytes())))
      collect();
  }

  void collect();

private:
  friend node_holder;

  static constexpr std::size_t smallest = 64;

  struct slot {
    std::uint32_t hash = 0;
    node found = nothing;
  };

  static std::uint32_t hash_of(std::span<const edge> all) noexcept {
    std::uint64_t hash = 0;
    for (const edge& each : all)
      hash = (std::rotl(hash, 23) ^ (std::uint64_t{each.value} << 32U | each.child)) *
             0x9E3779B97F4A7C15U;
    return static_cast<std::uint32_t>((hash ^ hash >> 29U) * 0xBF58476D1CE4E5B9U >> 32U);
  }

  [[nodiscard]] std::size_t home_of(std::uint32_t hash) const noexcept {
    return hash * table_.size() >> 32U;
  }
  [[nodiscard]] std::size_t after(std::size_t at) const noexcept {
    return (at + 1) & (table_.size() - 1);
  }

  void enter(slot entry) noexcept {
    std::size_t at = home_of(entry.hash);
    while (table_[at].found != nothing)
      at = after(at);
    table_[at] = entry;
    ++count_;
  }

  void grow_table() {
    std::pmr::vector<slot> old(2 * table_.size(), meter_.memory());
    old.swap(table_);
    count_ = 0;
    meter_.note(old.size());
    for (const slot& each : old)
      if (each.found != nothing)
        enter(each);
  }

  void mark_what_is_held();

  budget& meter_;
  std::pmr::vector<edge> cells_;
  std::pmr::vector<slot> table_;
  std::size_t count_ = 0;
  operation_cache cache_;
  std::vector<node_holder*> holders_;
  std::size_t bytes_kept_ = 0;
};

/// Whatever keeps nodes across a collection. The forest must outlive it.
class node_holder {
public:
  explicit node_holder(forest& owner) : forest_(owner), position_(owner.holders_.size()) {
    owner.holders_.push_back(this);
  }
  node_holder(const node_holder& other) : node_holder(other.forest_) {}
  node_holder& operator=(const node_holder&) = delete;
  virtual ~node_holder() {
    (forest_.holders_[position_] = forest_.holders_.back())->position_ = position_;
    forest_.holders_.pop_back();
  }

  virtual void visit_nodes(const std::function<void(node&)>& visit) = 0;

private:
  forest& forest_;
  std::size_t position_;
};

class held_node final : node_holder {
public:
  explicit held_node(forest& owner, node first = nothing) : node_holder(owner), node_(first) {}

  held_node& operator=(node other) noexcept {
    node_ = other;
    return *this;
  }
  operator node() const noexcept { return node_; }
  [[nodiscard]] node get() const noexcept { return node_; }

private:
  void visit_nodes(const std::function<void(node&)>& visit) override { visit(node_); }

  node node_;
};

inline void forest::mark_what_is_held() {
  for (std::size_t at = terminal + 1; at < cells_.size(); at += cells_[at].value + 1)
    cells_[at].child = 0;
  cells_[terminal].child = terminal;
  std::vector<node> open;
  const std::function<void(node&)> mark = [&](node n) {
    if (n != nothing && std::exchange(cells_[n].child, 1) == 0)
      open.push_back(n);
  };
  for (node_holder* each : holders_)
    each->visit_nodes(mark);
  while (!open.empty()) {
    const node next = open.back();
    open.pop_back();
    for (edge each : edges(next))
      mark(each.child);
  }
}

inline void forest::collect() {
  meter_.note(2 * cells_.size());
  mark_what_is_held();
  // Each header gets its node's new number. Nothing moves until all that may throw is done.
  node size = terminal + 1;
  for (std::size_t at = size; at < cells_.size(); at += cells_[at].value + 1)
    if (cells_[at].child != 0)
      cells_[at].child = std::exchange(size, size + cells_[at].value + 1);
  const auto moved = [&](node old) { return cells_[old].child; };
  cache_.renumber(moved);
  for (node_holder* each : holders_)
    each->visit_nodes([&](node& held) { held = moved(held); });
  for (std::size_t at = terminal + 1; at < cells_.size(); at += cells_[at].value + 1)
    for (std::size_t i = 1; cells_[at].child != 0 && i <= cells_[at].value; ++i)
      cells_[at + i].child = moved(cells_[at + i].child);
  std::ranges::fill(table_, slot{});
  count_ = 0;
  for (std::size_t at = terminal + 1; at < cells_.size();) {
    const auto [edge_count, target] = cells_[at];
    for (std::size_t i = 0; target != 0 && i <= edge_count; ++i)
      cells_[target + i] = cells_[at + i];
    if (target != 0)
      enter({hash_of(edges(target)), target});
    at += edge_count + 1;
  }
  cells_.resize(size);
  bytes_kept_ = bytes();
}

} // namespace pnslice::detail::symbolic

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/symbolic/detail/forest.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail::symbolic {

/// Operations on two nodes of one level. There can be far more levels than a thread's stack would
/// hold, so it keeps its own. It never collects.
class set_algebra {
public:
  explicit set_algebra(forest& nodes) : nodes_(nodes) {}

  [[nodiscard]] node unite(node a, node b) { return apply<kind::unite>(a, b); }
  [[nodiscard]] node intersect(node a, node b) { return apply<kind::intersect>(a, b); }
  [[nodiscard]] node subtract(node a, node b) { return apply<kind::subtract>(a, b); }

  /// The cache's operations below this are taken.
  static constexpr std::uint32_t operation_count = 3;

private:
  enum class kind : std::uint32_t { unite, intersect, subtract };

  struct frame {
    node a;
    node b;
    std::uint32_t next_of_a;
    std::uint32_t next_of_b;
    /// Its edges so far are those of `made_` from here on.
    std::size_t first_made;
  };

  /// Also puts the operands in the order of the cache.
  template <kind Kind>
  [[nodiscard]] bool is_known(node& a, node& b, node& result) const noexcept {
    if (a == b || a == nothing || b == nothing) {
      if constexpr (Kind == kind::subtract)
        result = a == b ? nothing : a;
      else
        result = Kind == kind::unite ? std::max(a, b) : std::min(a, b);
      return true;
    }
    if (Kind != kind::subtract && b < a)
      std::swap(a, b);
    nodes_.meter().note(6);
    const node* const found = nodes_.cache().find({a, b, static_cast<std::uint32_t>(Kind)});
    result = found != nullptr ? *found : nothing;
    return found != nullptr;
  }

  /// Merges the edges, until it needs a result from below.
  template <kind Kind>
  bool descend() {
    frame& top = stack_.back();
    const std::span<const edge> of_a = nodes_.edges(top.a);
    const std::span<const edge> of_b = nodes_.edges(top.b);
    std::uint32_t i = top.next_of_a;
    std::uint32_t j = top.next_of_b;
    while (i < of_a.size() && j < of_b.size()) {
      if (of_a[i].value != of_b[j].value) {
        const bool is_of_a = of_a[i].value < of_b[j].value;
        const edge alone = is_of_a ? of_a[i++] : of_b[j++];
        if (Kind == kind::unite || (Kind == kind::subtract && is_of_a))
          made_.push_back(alone);
        continue;
      }
      node a = of_a[i].child;
      node b = of_b[j++].child;
      edge both{of_a[i++].value, nothing};
      const bool is_done = is_known<Kind>(a, b, both.child);
      if (!is_done || both.child != nothing)
        made_.push_back(both);
      if (!is_done) {
        top.next_of_a = i;
        top.next_of_b = j;
        stack_.push_back({a, b, 0, 0, made_.size()});
        return true;
      }
    }
    if (Kind != kind::intersect)
      made_.insert(made_.end(), of_a.begin() + i, of_a.end());
    if (Kind == kind::unite)
      made_.insert(made_.end(), of_b.begin() + j, of_b.end());
    return false;
  }

  template <kind Kind>
  node apply(node a, node b) {
    node result = nothing;
    if (is_known<Kind>(a, b, result))
      return result;
    stack_.assign(1, {a, b, 0, 0, 0});
    made_.clear();
    for (;;) {
      while (descend<Kind>()) {
      }
      const frame done = stack_.back();
      stack_.pop_back();
      const std::span<const edge> made = std::span(made_).subspan(done.first_made);
      nodes_.meter().spend(8 + made.size());
      if (std::ranges::equal(made, nodes_.edges(done.a)))
        result = done.a;
      else
        result = std::ranges::equal(made, nodes_.edges(done.b)) ? done.b : nodes_.make(made);
      nodes_.cache().insert({done.a, done.b, static_cast<std::uint32_t>(Kind)}, result);
      if (stack_.empty())
        return result;
      made_.resize(done.first_made);
      if (made_.back().child = result; result == nothing)
        made_.pop_back();
    }
  }

  forest& nodes_;
  std::vector<frame> stack_;
  std::vector<edge> made_;
};

} // namespace pnslice::detail::symbolic

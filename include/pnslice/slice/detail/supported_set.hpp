// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/detail/support_graph.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace pnslice::detail {

/// Among the nodes offered to it, the largest set in which every node's needs are met. It can say
/// which other nodes a failed one is waiting for.
class supported_set {
  using node = support_graph::node;

public:
  explicit supported_set(const support_graph& graph)
      : graph_(graph), state_(graph.size()), stamp_(graph.size()), count_(graph.size()),
        seen_(graph.size()) {}

  void clear() {
    for (const node v : offered_)
      state_[v] = state::absent;
    offered_.clear();
    failed_.clear();
    clock_ = 0;
  }

  void offer(node v) {
    state_[v] = state::failed;
    offered_.push_back(v);
    failed_.push_back(v);
  }

  [[nodiscard]] bool is_offered(node v) const noexcept { return state_[v] != state::absent; }
  [[nodiscard]] bool holds(node v) const noexcept { return state_[v] == state::supported; }
  /// In the order in which they were offered.
  [[nodiscard]] const std::vector<node>& offered() const noexcept { return offered_; }
  /// Whether tokens reach `a` before `b`; both must be held.
  [[nodiscard]] bool precedes(node a, node b) const noexcept { return stamp_[a] < stamp_[b]; }

  /// Takes in the nodes offered since the last call. `spend(work)` may throw.
  template <class Spend>
  void update(Spend spend) {
    hopeful_ = failed_;
    do {
      reach_from_marking();
      spend(std::exchange(work_, 0));
    } while (drop_unraised_places());
    std::erase_if(failed_, [&](node v) { return holds(v); });
  }

  /// Nodes not yet offered, of which every valid set with `root`, a failed node, has at least one.
  /// Returns the work done.
  std::size_t find_cut(node root, std::vector<node>& cut) {
    cut.clear();
    ++search_;
    std::size_t work = 0;
    const auto visit = [&](node v) {
      if (std::exchange(seen_[v], search_) != search_)
        (is_offered(v) ? queue_ : cut).push_back(v);
    };
    queue_.clear();
    visit(root);
    while (!queue_.empty()) {
      const node v = queue_.back();
      queue_.pop_back();
      work += 1 + graph_.needs(v).size();
      if (graph_.is_place(v))
        std::ranges::for_each(graph_.needs(v), visit);
      else
        visit(blamed_input(v));
    }
    return work;
  }

private:
  enum class state : std::uint8_t { absent, failed, unreached, supported };

  /// A forward closure over the hopeful nodes; those that it misses fail.
  void reach_from_marking() {
    queue_.clear();
    for (const node v : hopeful_)
      state_[v] = state::unreached;
    for (const node v : hopeful_) {
      const auto needs = graph_.needs(v);
      const auto met = static_cast<std::uint32_t>(
          std::ranges::count_if(needs, [&](node n) { return holds(n); }));
      if (graph_.is_place(v))
        count_[v] = graph_.is_marked(v) || met != 0 ? 0 : 1;
      else
        count_[v] = static_cast<std::uint32_t>(needs.size()) - met;
      if (count_[v] == 0)
        queue_.push_back(v);
      work_ += 1 + needs.size() + graph_.serves(v).size();
    }
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const node v = queue_[next];
      state_[v] = state::supported;
      stamp_[v] = ++clock_;
      for (const node served : graph_.serves(v))
        if (state_[served] == state::unreached && count_[served] != 0 && --count_[served] == 0)
          queue_.push_back(served);
    }
    ++clock_;
    for (const node v : hopeful_) {
      if (!holds(v)) {
        state_[v] = state::failed;
        stamp_[v] = clock_;
      }
    }
    std::swap(hopeful_, queue_);
  }

  /// Fails the marked places whose raisers have all failed, and what depended on them alone.
  bool drop_unraised_places() {
    queue_.clear();
    for (const node v : hopeful_) {
      const auto needs = graph_.needs(v);
      count_[v] = graph_.is_place(v) ? static_cast<std::uint32_t>(std::ranges::count_if(
                                           needs, [&](node n) { return holds(n); }))
                                     : 1;
      if (count_[v] == 0 && !needs.empty())
        queue_.push_back(v);
    }
    if (queue_.empty())
      return false;
    ++search_;
    for (const node v : hopeful_)
      seen_[v] = search_;
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const node v = queue_[next];
      state_[v] = state::failed;
      stamp_[v] = ++clock_;
      for (const node served : graph_.serves(v))
        if (seen_[served] == search_ && count_[served] != 0 && --count_[served] == 0)
          queue_.push_back(served);
    }
    std::erase_if(hopeful_, [&](node v) { return !holds(v); });
    return true;
  }

  /// An input that failed no later than `t`, or blame could run in a circle. Of those, prefer the
  /// one that widens the cut least.
  [[nodiscard]] node blamed_input(node t) const {
    node blamed = 0;
    std::size_t least_width = ~std::size_t{0};
    for (const node p : graph_.needs(t)) {
      if (holds(p) || (is_offered(p) && stamp_[p] > stamp_[t]))
        continue;
      if (seen_[p] == search_)
        return p;
      const std::size_t width = is_offered(p) ? 1 + graph_.needs(p).size() : 1;
      if (width < least_width) {
        least_width = width;
        blamed = p;
      }
    }
    return blamed;
  }

  const support_graph& graph_;
  std::vector<state> state_;
  std::vector<std::uint64_t> stamp_; // When a node was reached, or when it failed.
  std::vector<std::uint32_t> count_;
  std::vector<std::uint64_t> seen_;
  std::vector<node> offered_;
  std::vector<node> failed_;
  std::vector<node> hopeful_;
  std::vector<node> queue_;
  std::uint64_t clock_ = 0;
  std::uint64_t search_ = 0;
  std::size_t work_ = 0;
};

} // namespace pnslice::detail

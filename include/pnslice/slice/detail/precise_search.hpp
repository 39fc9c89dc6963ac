// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/slice/detail/support_graph.hpp>
#include <pnslice/slice/detail/supported_set.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Branch and bound for the smallest valid set of a support graph that holds its goals.
///
/// The lower bound is a dual ascent, as in Wong's for Steiner trees (1984): a valid set has a node
/// of every cut, so the number of disjoint cuts bounds its size. The nodes of those cuts are also
/// where good answers are found.
class precise_search {
  using node = support_graph::node;

public:
  precise_search(const support_graph& graph, budget& meter)
      : graph_(graph), meter_(meter), supported_(graph), trial_(graph), picked_(graph.size()) {}

  /// Whether best() is proved smallest. It is valid either way.
  [[nodiscard]] bool run() {
    for (node v = 0; v < graph_.size(); ++v)
      supported_.offer(v);
    supported_.update([](std::size_t /*work*/) {});
    best_ = pick_from(supported_);

    std::vector<choices> open(1, choices(graph_.size(), choice::free));
    for (const node goal : graph_.goals())
      open.back()[goal] = choice::in;
    try {
      while (!open.empty()) {
        meter_.count_states(1);
        meter_.require_memory(open.size() * graph_.size());
        if (const auto split = explore(open.back())) {
          open.back()[*split] = choice::out;
          open.push_back(open.back());
          open.back()[*split] = choice::in;
        } else {
          open.pop_back();
        }
      }
    } catch (const search_stopped&) {
      return false;
    }
    return true;
  }

  [[nodiscard]] const std::vector<node>& best() const noexcept { return best_; }

private:
  enum class choice : std::uint8_t { free, in, out };
  using choices = std::vector<choice>;

  void update(supported_set& set) {
    set.update([&](std::size_t work) { meter_.spend(work); });
  }

  /// The node to branch on, or nothing if these choices cannot lead to a smaller set.
  std::optional<node> explore(choices& made) {
    if (!propagate(made))
      return std::nullopt;
    const std::size_t bound = ascend(made);
    if (bound >= best_.size())
      return std::nullopt;
    improve_best();
    if (bound >= best_.size())
      return std::nullopt;
    if (bound + 1 == best_.size()) // A node outside the cuts would cost one more than the bound.
      for (node v = 0; v < graph_.size(); ++v)
        if (!supported_.is_offered(v))
          made[v] = choice::out;
    const auto useful =
        std::ranges::find_if(first_cut_, [&](node v) { return supported_.holds(v); });
    return useful == first_cut_.end() ? first_cut_.front() : *useful;
  }

  /// Rules out what can no longer be supported, and takes in what has no alternative.
  bool propagate(choices& made) {
    supported_.clear();
    for (node v = 0; v < graph_.size(); ++v)
      if (made[v] != choice::out)
        supported_.offer(v);
    update(supported_);
    meter_.spend(graph_.size());
    chosen_.clear();
    for (node v = 0; v < graph_.size(); ++v) {
      if (made[v] == choice::in) {
        if (!supported_.holds(v))
          return false;
        chosen_.push_back(v);
      } else if (!supported_.holds(v)) {
        made[v] = choice::out;
      }
    }
    const auto usable = [&](node v) { return made[v] != choice::out; };
    for (std::size_t next = 0; next < chosen_.size(); ++next) {
      const auto needs = graph_.needs(chosen_[next]);
      if (graph_.is_place(chosen_[next]) && std::ranges::count_if(needs, usable) != 1)
        continue;
      for (const node needed : needs) {
        if (made[needed] == choice::free) {
          made[needed] = choice::in;
          chosen_.push_back(needed);
        }
      }
    }
    return true;
  }

  /// Offers disjoint cuts until the chosen nodes are supported, and returns the lower bound.
  std::size_t ascend(const choices& made) {
    supported_.clear();
    for (const node v : chosen_)
      supported_.offer(v);
    first_cut_.clear();
    for (std::size_t bound = chosen_.size();;) {
      if (bound >= best_.size())
        return bound;
      update(supported_);
      const std::size_t found = find_cuts(made);
      if (found == 0)
        return bound;
      const auto end = cuts_.begin() + static_cast<std::ptrdiff_t>(found);
      std::stable_sort(cuts_.begin(), end,
                       [](const auto& a, const auto& b) { return a.size() < b.size(); });
      if (first_cut_.empty())
        first_cut_ = cuts_.front();
      for (auto cut = cuts_.begin(); cut != end; ++cut) {
        if (std::ranges::any_of(*cut, [&](node v) { return supported_.is_offered(v); }))
          continue;
        for (const node v : *cut)
          supported_.offer(v);
        ++bound;
      }
    }
  }

  /// Fills cuts_ from the failed places that lack a chosen raiser, or else from any failed node.
  std::size_t find_cuts(const choices& made) {
    std::size_t found = 0;
    const auto add_cut = [&](node root) {
      if (cuts_.size() == found)
        cuts_.emplace_back();
      meter_.spend(supported_.find_cut(root, cuts_[found]));
      std::erase_if(cuts_[found++], [&](node v) { return made[v] == choice::out; });
    };
    meter_.spend(chosen_.size());
    for (const node v : chosen_)
      if (graph_.is_place(v) && !supported_.holds(v) &&
          std::ranges::none_of(graph_.needs(v), [&](node t) { return made[t] == choice::in; }))
        add_cut(v);
    for (auto v = chosen_.begin(); found == 0 && v != chosen_.end(); ++v)
      if (!supported_.holds(*v))
        add_cut(*v);
    return found;
  }

  /// A valid set within `pool`, made by giving each place the raiser that adds least.
  std::vector<node> pick_from(const supported_set& pool) {
    std::vector<node> picks;
    const auto pick = [&](node v) {
      if (std::exchange(picked_[v], 1) == 0)
        picks.push_back(v);
    };
    std::ranges::for_each(graph_.goals(), pick);
    for (std::size_t next = 0; next != picks.size();) { // It grows meanwhile.
      const node p = picks[next++];
      if (!graph_.is_place(p))
        continue;
      if (const auto raiser = cheapest_raiser(pool, p); raiser && picked_[*raiser] == 0) {
        pick(*raiser);
        std::ranges::for_each(graph_.needs(*raiser), pick);
      }
    }
    for (const node v : picks)
      picked_[v] = 0;
    return picks;
  }

  [[nodiscard]] std::optional<node> cheapest_raiser(const supported_set& pool, node p) const {
    std::optional<node> cheapest;
    std::ptrdiff_t least_cost = 0;
    for (const node t : graph_.needs(p)) {
      if (!pool.holds(t) || (!graph_.is_marked(p) && !pool.precedes(t, p)))
        continue;
      if (picked_[t] != 0)
        return t;
      const auto cost =
          std::ranges::count_if(graph_.needs(t), [&](node input) { return picked_[input] == 0; });
      if (!cheapest || cost < least_cost || (cost == least_cost && pool.precedes(t, *cheapest))) {
        cheapest = t;
        least_cost = cost;
      }
    }
    return cheapest;
  }

  /// Looks for a better set among the cuts: drops their transitions one by one, last offered first.
  void improve_best() {
    std::vector<node> kept = pick_from(supported_);
    if (kept.size() < best_.size())
      best_ = kept;
    if (!first_cut_.empty() && prunings_due()) {
      kept = supported_.offered();
      std::erase_if(kept, [&](node v) { return !supported_.holds(v); });
      prune(kept);
    }
  }

  /// Pruning is quadratic, so it gets a fixed share of the work.
  [[nodiscard]] bool prunings_due() const noexcept {
    return pruning_work_ * pruning_share <= meter_.work();
  }

  void prune(std::vector<node>& kept) {
    const std::uint64_t work_before = meter_.work();
    const std::vector<node> order(kept.rbegin(), kept.rend());
    for (const node dropped : order) {
      if (graph_.is_place(dropped) || std::ranges::find(kept, dropped) == kept.end())
        continue;
      trial_.clear();
      for (const node v : kept)
        if (v != dropped)
          trial_.offer(v);
      update(trial_);
      if (!std::ranges::all_of(graph_.goals(), [&](node goal) { return trial_.holds(goal); }))
        continue;
      std::erase_if(kept, [&](node v) { return !trial_.holds(v); });
      if (std::vector<node> picks = pick_from(trial_); picks.size() < best_.size())
        best_ = std::move(picks);
    }
    pruning_work_ += meter_.work() - work_before;
  }

  static constexpr std::uint64_t pruning_share = 4;

  const support_graph& graph_;
  budget& meter_;
  supported_set supported_;
  supported_set trial_;
  std::vector<std::uint8_t> picked_;
  std::vector<node> best_;
  std::vector<node> chosen_;
  std::vector<node> first_cut_;
  std::vector<std::vector<node>> cuts_;
  std::uint64_t pruning_work_ = 0;
};

} // namespace pnslice::detail

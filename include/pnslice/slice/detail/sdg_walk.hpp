// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/slice/detail/input_sets.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The fixpoint of Yu's rule for combining nodes: if K shares a place with a reached node,
/// and the rest of K is reached or empty, then K is reached too.
///
/// That makes every place of a reached node a reached node, so K can only be reached once all its
/// places are. From then on K waits, and is tested again whenever a set that overlaps it is
/// reached.
class sdg_walk {
  using node = input_sets::node;

public:
  explicit sdg_walk(const input_sets& sets)
      : sets_(sets), reached_(sets.size()), queued_(sets.size()), missing_(sets.size()),
        reached_count_(sets.single_count()), waiting_count_(sets.single_count()),
        has_news_(sets.single_count()),
        supersets_(jagged_array<node>::grouped(sets.single_count(), [&](auto emit) {
          for (auto set = static_cast<node>(sets.single_count()); set < sets.size(); ++set)
            for (const node member : sets.members(set))
              emit(member, set);
        })) {
    for (node set = 0; set < sets.size(); ++set)
      missing_[set] = static_cast<std::uint32_t>(sets.members(set).size());
    has_large_sets_ = std::ranges::any_of(missing_, [](std::uint32_t size) { return size > 2; });
    if (has_large_sets_) {
      reached_supersets_ = waiting_supersets_ = supersets_;
      last_met_.resize(sets.size());
    }
  }

  [[nodiscard]] bool is_reached(node set) const noexcept { return reached_[set] != 0; }

  void reach(node set) {
    if (std::exchange(reached_[set], 1) == 0)
      fresh_.push_back(set);
  }

  /// Runs to the fixpoint. `follow(node)` is called once for each reached node, and may reach more.
  template <class Follow>
  void run(Follow follow) {
    while (!fresh_.empty()) {
      while (!fresh_.empty()) {
        const node set = fresh_.back();
        fresh_.pop_back();
        follow(set);
        if (set < sets_.single_count())
          announce_place(set);
        else if (has_large_sets_)
          announce_set(set);
      }
      test_waiting_sets();
    }
  }

private:
  void announce_place(node single) {
    for (const node set : supersets_[single]) {
      if (--missing_[set] != 0 || is_reached(set))
        continue;
      if (sets_.members(set).size() == 2) {
        reach(set);
        continue;
      }
      for (const node member : sets_.members(set))
        waiting_supersets_[member][waiting_count_[member]++] = set;
      enqueue(set);
    }
  }

  void announce_set(node set) {
    for (const node member : sets_.members(set)) {
      reached_supersets_[member][reached_count_[member]++] = set;
      if (std::exchange(has_news_[member], 1) == 0)
        places_with_news_.push_back(member);
    }
  }

  void enqueue(node set) {
    if (std::exchange(queued_[set], 1) == 0)
      to_test_.push_back(set);
  }

  void test_waiting_sets() {
    for (const node single : places_with_news_) {
      has_news_[single] = 0;
      const std::span<node> waiting = waiting_supersets_[single].first(waiting_count_[single]);
      const auto end =
          std::remove_if(waiting.begin(), waiting.end(), [&](node set) { return is_reached(set); });
      waiting_count_[single] = static_cast<std::uint32_t>(end - waiting.begin());
      std::for_each(waiting.begin(), end, [&](node set) { enqueue(set); });
    }
    places_with_news_.clear();
    for (const node set : to_test_) {
      queued_[set] = 0;
      if (!is_reached(set) && is_completed(set))
        reach(set);
    }
    to_test_.clear();
  }

  [[nodiscard]] bool one_place_completes(node set) const {
    const std::span<const node> members = sets_.members(set);
    return std::any_of(members.begin(), members.end(), [&](node dropped) {
      return sets_
          .find(sets_.hash(set) - sets_.hash(dropped),
                [&](node rest) {
                  const std::span<const node> others = sets_.members(rest);
                  return is_reached(rest) && others.size() + 1 == members.size() &&
                         std::ranges::includes(members, others) &&
                         !std::ranges::binary_search(others, dropped);
                })
          .has_value();
    });
  }

  /// If any reached node completes the set, then so does one that shares two places with it.
  [[nodiscard]] bool is_completed(node set) {
    const std::span<const node> members = sets_.members(set);
    const node busiest =
        *std::ranges::max_element(members, {}, [&](node p) { return reached_count_[p]; });
    const bool crowded = reached_count_[busiest] > short_list;
    if (crowded && one_place_completes(set))
      return true;
    // Such a node shares a place besides the busiest, so a long list there need not be read.
    ++test_number_;
    for (const node member : members) {
      if (crowded && member == busiest)
        continue;
      for (const node other : reached_supersets_[member].first(reached_count_[member])) {
        const bool shares_two =
            std::exchange(last_met_[other], test_number_) == test_number_ ||
            (crowded && std::ranges::binary_search(sets_.members(other), busiest));
        if (shares_two && rest_is_reached(members, sets_.members(other)))
          return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool rest_is_reached(std::span<const node> members, std::span<const node> removed) {
    rest_.clear();
    std::uint64_t rest_hash = 0;
    for (const node member : members) {
      if (!std::binary_search(removed.begin(), removed.end(), member)) {
        rest_.push_back(member);
        rest_hash += sets_.hash(member);
      }
    }
    return rest_.size() <= 1 || sets_.find(rest_hash, [&](node rest) {
      return is_reached(rest) && std::ranges::equal(sets_.members(rest), rest_);
    });
  }

  static constexpr std::uint32_t short_list = 16;

  const input_sets& sets_;
  std::vector<std::uint8_t> reached_;
  std::vector<std::uint8_t> queued_;
  std::vector<std::uint32_t> missing_;
  std::vector<std::uint32_t> reached_count_;
  std::vector<std::uint32_t> waiting_count_;
  std::vector<std::uint8_t> has_news_;
  jagged_array<node> supersets_;
  // Rows of the same capacity as supersets_, filled up to the two counts.
  jagged_array<node> reached_supersets_;
  jagged_array<node> waiting_supersets_;
  std::vector<node> fresh_;
  std::vector<node> to_test_;
  std::vector<node> places_with_news_;
  std::vector<node> rest_;
  std::vector<std::uint64_t> last_met_;
  /// Only sets of three or more ever wait.
  bool has_large_sets_ = false;
  std::uint64_t test_number_ = 0;
};

} // namespace pnslice::detail

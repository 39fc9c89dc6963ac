// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/reduce/reducible_net.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The hash of two steps in sequence is the sum of theirs.
[[nodiscard]] inline std::uint64_t effect_hash(const step& s) noexcept {
  std::uint64_t hash = 0;
  for (const place_arcs& each : s.arcs())
    hash += (each.gives - each.takes) * scramble(std::uint64_t{index(each.place)} + 1);
  return hash;
}

/// Nodes sorted by a hash.
template <dense_id Id>
class hash_groups {
public:
  using entry = std::pair<std::uint64_t, Id>;

  explicit hash_groups(std::vector<entry> entries) : entries_(std::move(entries)) {
    std::ranges::sort(entries_);
  }

  [[nodiscard]] std::span<const entry> with(std::uint64_t hash) const {
    const auto first = std::ranges::lower_bound(entries_, hash, {}, &entry::first);
    return {first, std::find_if(first, entries_.end(),
                                [&](const entry& each) { return each.first != hash; })};
  }

  /// Counts the nodes for which `merge(node, other)` succeeds with an `other` of the same hash.
  template <std::predicate<Id, Id> Merge>
  std::size_t merge_pairs(const reducible_net& net, Merge merge) const {
    std::size_t merged = 0;
    for (auto first = entries_.begin(), last = first; first != entries_.end(); first = last) {
      last = std::find_if(first, entries_.end(),
                          [&](const entry& each) { return each.first != first->first; });
      const auto partners_end = first + std::min(last - first, most_partners);
      for (auto node = last; node != first;) { // The later of two equals goes.
        --node;
        if (std::any_of(first, partners_end, [&](const entry& other) {
              return other.second != node->second && net.contains(other.second) && net.spend(1) &&
                     merge(node->second, other.second);
            }))
          ++merged;
      }
    }
    return merged;
  }

private:
  /// Keeps large groups from taking quadratic time.
  static constexpr std::ptrdiff_t most_partners = 64;

  std::vector<entry> entries_;
};

[[nodiscard]] inline hash_groups<transition_id> group_by_effect(const reducible_net& net) {
  std::vector<hash_groups<transition_id>::entry> entries;
  net.for_each_transition([&](transition_id t) { entries.emplace_back(effect_hash(net[t]), t); });
  return hash_groups<transition_id>(std::move(entries));
}

/// Finds the transitions that are enabled wherever a given one is. Each is filed under its rarest
/// input place, which the given one must have too.
class weaker_guard_index {
public:
  explicit weaker_guard_index(const reducible_net& net)
      : net_(net), masks_(net.transition_count()) {
    std::vector<std::uint32_t> rarest(net.transition_count(),
                                      static_cast<std::uint32_t>(net.place_count()));
    net.for_each_transition([&](transition_id t) {
      std::uint32_t fewest = ~std::uint32_t{0};
      net.for_each_input(t, [&](place_id p, token_count /*weight*/) {
        masks_[index(t)] |= std::uint64_t{1} << (scramble(index(p)) % 64);
        if (net.degrees(p).consumers < fewest) {
          fewest = net.degrees(p).consumers;
          rarest[index(t)] = index(p);
        }
      });
    });
    filed_ = jagged_array<transition_id>::grouped(net.place_count() + 1, [&](auto emit) {
      net.for_each_transition([&](transition_id t) { emit(rarest[index(t)], t); });
    });
  }

  /// Whether one of them, other than `t` and still in the net, passes the test.
  template <std::predicate<transition_id> Test>
  [[nodiscard]] bool any_for(transition_id t, Test test) const {
    const auto search = [&](std::size_t row) {
      return net_.spend(1 + filed_[row].size() / 2) &&
             std::ranges::any_of(filed_[row], [&](transition_id other) {
               return (masks_[index(other)] & ~masks_[index(t)]) == 0 && other != t &&
                      net_.contains(other) && net_.spend(4 * net_[t].arcs().size()) &&
                      needs_no_more(net_[other], net_[t]) && test(other);
             });
    };
    return search(net_.place_count()) ||
           std::ranges::any_of(net_[t].arcs(), [&](const place_arcs& each) {
             return each.takes != 0 && search(index(each.place));
           });
  }

private:
  const reducible_net& net_;
  std::vector<std::uint64_t> masks_; // A bit for each input place, to reject most at a glance.
  jagged_array<transition_id> filed_;
};

/// Removes, one after the other, the transitions that pass the test, and counts them.
template <std::predicate<transition_id> Test>
std::size_t remove_transitions_if(reducible_net& net, Test is_needless) {
  std::size_t removed = 0;
  net.for_each_transition([&](transition_id t) {
    if (net.spend(1) && is_needless(t)) {
      net.remove(t);
      ++removed;
    }
  });
  return removed;
}

} // namespace pnslice::detail

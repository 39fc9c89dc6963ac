// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/detail/compact_net.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace pnslice::detail::unfolded {

/// A net as it behaves while no place has two tokens: without weights, and with read arcs. A place
/// that inhibits gets a complement, which is marked while it is empty.
struct contextual_net {
  struct rule {
    std::uint32_t transition;
    std::vector<std::uint32_t> takes{};
    std::vector<std::uint32_t> reads{};
    std::vector<std::uint32_t> gives{};
    /// Firing it, twice if need be, puts a second token on a place.
    bool overflows = false;

    [[nodiscard]] std::size_t guard_count() const noexcept { return takes.size() + reads.size(); }
    [[nodiscard]] std::uint32_t guard(std::size_t i) const noexcept {
      return i < takes.size() ? takes[i] : reads[i - takes.size()];
    }
  };

  /// For each place, its own number, or for a complement that of its place.
  std::vector<std::uint32_t> origins;
  std::vector<std::uint32_t> marked;
  std::vector<rule> rules;
  /// By place, the rules that take or read it and have an effect.
  jagged_array<std::uint32_t> users;

  explicit contextual_net(const compact_net& net)
      : origins(net.place_count()), complements_(origins) {
    std::iota(origins.begin(), origins.end(), 0U);
    for (std::uint32_t p = 0; p < net.place_count(); ++p) {
      if (std::ranges::count(net.inhibited[p], 1U, &compact_net::link::weight) != 0) {
        complements_[p] = place_count();
        origins.push_back(p);
      }
      if (net.initial[p] != 0 || complements_[p] != 0)
        marked.push_back(net.initial[p] != 0 ? p : complements_[p]);
    }
    for (std::uint32_t t = 0; t < net.transition_count(); ++t)
      add_rules(net, t);
    users = jagged_array<std::uint32_t>::grouped(place_count(), [&](auto emit) {
      for (std::uint32_t r = 0; r < rules.size(); ++r)
        for (std::size_t i = 0; i < rules[r].guard_count(); ++i)
          if (rules[r].overflows || !rules[r].takes.empty())
            emit(rules[r].guard(i), r);
    });
  }

  [[nodiscard]] std::uint32_t place_count() const noexcept {
    return static_cast<std::uint32_t>(origins.size());
  }

private:
  void add_rules(const compact_net& net, std::uint32_t t) {
    rule made{t};
    for (const compact_net::guard& guard : net.guards[t]) {
      if (guard.weight == 1)
        made.reads.push_back(guard.inhibits ? complements_[guard.place] : guard.place);
      else if (!guard.inhibits)
        return;
    }
    const std::vector<std::uint32_t> guards = made.reads;
    const auto is_guard = [&](std::uint32_t p) { return std::ranges::count(guards, p) != 0; };
    for (const compact_net::change& change : net.changes[t]) {
      const std::uint32_t p = change.place;
      (change.raises ? made.gives : made.takes).push_back(p);
      made.overflows = made.overflows || change.amount > 1 || (change.raises && is_guard(p));
      if (complements_[p] == 0)
        continue;
      (change.raises ? made.takes : made.gives).push_back(complements_[p]);
      // The complement would hide that the place is marked already.
      if (change.raises && !is_guard(complements_[p]) && !is_guard(p)) {
        rules.push_back({t, {}, guards, {}, true});
        rules.back().reads.push_back(p);
      }
    }
    if (made.overflows || (made.takes.empty() && !made.gives.empty()))
      made = {t, {}, guards, {}, true};
    std::erase_if(made.reads,
                  [&](std::uint32_t p) { return std::ranges::count(made.takes, p) != 0; });
    rules.push_back(std::move(made));
  }

  /// 0 for none.
  std::vector<std::uint32_t> complements_;
};

} // namespace pnslice::detail::unfolded

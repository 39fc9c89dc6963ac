// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/detail/compact_net.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Goal-directed stubborn sets (Valmari; Schmidt 1999).
///
/// The caller seeds the set so that every path to its goal has a member. close() adds, for a
/// disabled member, all that could lift one of its blocking guards, and for an enabled member, all
/// that it could disable. The first member on any such path is then enabled already and can be
/// moved to the front, so firing only the enabled members keeps a path to the goal of the same
/// length. As each step shortens that path, no transition can be ignored for ever on a cycle.
class stubborn_set {
public:
  explicit stubborn_set(const compact_net& net)
      : net_(net), member_since_(net.transition_count()),
        list_since_(list_kinds * std::size_t{net.place_count()}) {}

  void clear() noexcept {
    ++round_;
    open_.clear();
    enabled_.clear();
    work_ = 0;
  }

  void add(std::uint32_t t) {
    if (std::exchange(member_since_[t], round_) != round_)
      open_.push_back(t);
  }

  /// Adds the transitions that raise `p`, or those that lower it.
  void add_movers(std::uint32_t p, bool raising) {
    add_list(p, raising ? raisers : lowerers, (raising ? net_.raisers : net_.lowerers)[p]);
  }

  /// How many transitions add_movers would add, at most.
  [[nodiscard]] std::size_t cost_of_movers(std::uint32_t p, bool raising) const noexcept {
    if (list_since_[list_kinds * p + (raising ? raisers : lowerers)] == round_)
      return 0;
    return (raising ? net_.raisers : net_.lowerers)[p].size();
  }

  /// The enabled members. Stops early, with a set that is not closed, once it has `enough` of them.
  std::span<const std::uint32_t> close(const marking& tokens,
                                       std::size_t enough = ~std::size_t{0}) {
    while (!open_.empty() && enabled_.size() < enough) {
      const std::uint32_t t = open_.back();
      open_.pop_back();
      if (const compact_net::guard* scapegoat = cheapest_block(tokens, t)) {
        add_movers(scapegoat->place, !scapegoat->inhibits);
        continue;
      }
      enabled_.push_back(t);
      for (const compact_net::change& change : net_.changes[t])
        add_list(change.place, change.raises ? inhibited : consumers,
                 (change.raises ? net_.inhibited : net_.consumers)[change.place]);
    }
    return enabled_;
  }

  /// Arcs visited since clear().
  [[nodiscard]] std::size_t work() const noexcept { return work_; }

private:
  static constexpr std::size_t raisers = 0;
  static constexpr std::size_t lowerers = 1;
  static constexpr std::size_t consumers = 2;
  static constexpr std::size_t inhibited = 3;
  static constexpr std::size_t list_kinds = 4;

  void add_list(std::uint32_t p, std::size_t kind, std::span<const compact_net::link> links) {
    if (std::exchange(list_since_[list_kinds * p + kind], round_) == round_)
      return;
    work_ += links.size();
    for (const compact_net::link& link : links)
      add(link.transition);
  }

  /// Null if `t` is enabled.
  [[nodiscard]] const compact_net::guard* cheapest_block(const marking& tokens, std::uint32_t t) {
    const compact_net::guard* cheapest = nullptr;
    std::size_t least_cost = ~std::size_t{0};
    for (const compact_net::guard& guard : net_.guards[t]) {
      ++work_;
      if (!guard.blocks(tokens[guard.place]))
        continue;
      if (const std::size_t cost = cost_of_movers(guard.place, !guard.inhibits);
          cost < least_cost) {
        cheapest = &guard;
        least_cost = cost;
        if (cost == 0)
          break;
      }
    }
    return cheapest;
  }

  const compact_net& net_;
  std::uint64_t round_ = 1;
  std::vector<std::uint64_t> member_since_;
  std::vector<std::uint64_t> list_since_;
  std::vector<std::uint32_t> open_;
  std::vector<std::uint32_t> enabled_;
  std::size_t work_ = 0;
};

} // namespace pnslice::detail

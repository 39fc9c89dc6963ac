// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/detail/compact_net.hpp>

#include <algorithm>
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
///
/// Successive markings differ little. So close() takes back only the steps that a change bears on,
/// and a long chain of causes is followed once and not in every marking along it.
class stubborn_set {
public:
  explicit stubborn_set(const compact_net& net)
      : net_(net), seeded_since_(list_kinds * std::size_t{net.place_count()}),
        member_since_(net.transition_count()), list_since_(seeded_since_.size()),
        step_of_(net.transition_count()), first_to_try_(net.transition_count()) {}

  /// Starts a new list of seeds.
  void clear() noexcept {
    ++seeding_;
    seeds_.clear();
    work_ = 0;
  }

  void add(std::uint32_t t) { seeds_.push_back({t, single}); }

  /// Adds the transitions that raise `p`, or those that lower it.
  void add_movers(std::uint32_t p, bool raising) {
    if (std::exchange(seeded_since_[list_kinds * p + movers(raising)], seeding_) != seeding_)
      seeds_.push_back({p, movers(raising)});
  }

  /// How many transitions add_movers would add, at most.
  [[nodiscard]] std::size_t cost_of_movers(std::uint32_t p, bool raising) const noexcept {
    return seeded_since_[list_kinds * p + movers(raising)] == seeding_
               ? 0
               : movers_of(p, raising).size();
  }

  /// Must be told of each place whose tokens differ from those that close() last got, unless
  /// notice_all() is called.
  void notice(std::uint32_t p) noexcept {
    if (!is_worth_resuming())
      return;
    for (const auto* guarded : {&net_.consumers, &net_.inhibited})
      for (const compact_net::link& link : (*guarded)[p])
        if (const std::size_t at = step_of_[link.transition];
            at < valid_steps_ && steps_[at].transition == link.transition)
          valid_steps_ = at;
  }
  void notice_all() noexcept { valid_steps_ = 0; }

  /// The enabled members. Stops early, with a set that is not closed, once it has `enough` of them.
  std::span<const std::uint32_t> close(const marking& tokens,
                                       std::size_t enough = ~std::size_t{0}) {
    if (is_worth_resuming() && seeds_ == closed_seeds_)
      take_back_invalid_steps();
    else
      start_from_seeds();
    while (!open_.empty() && enabled_.size() < enough) {
      const std::uint32_t t = open_.back();
      open_.pop_back();
      step_of_[t] = static_cast<std::uint32_t>(steps_.size());
      steps_.push_back({t, static_cast<std::uint32_t>(open_.size()), lists_.size()});
      if (const compact_net::guard* scapegoat = cheapest_block(tokens, t)) {
        include_list(scapegoat->place, movers(!scapegoat->inhibits),
                     movers_of(scapegoat->place, !scapegoat->inhibits));
        continue;
      }
      enabled_.push_back(t);
      for (const compact_net::change& change : net_.changes[t])
        include_list(change.place, change.raises ? inhibited : consumers,
                     (change.raises ? net_.inhibited : net_.consumers)[change.place]);
    }
    valid_steps_ = steps_.size();
    return enabled_;
  }

  /// Arcs visited since clear().
  [[nodiscard]] std::size_t work() const noexcept { return work_; }

private:
  static constexpr std::uint32_t raisers = 0;
  static constexpr std::uint32_t lowerers = 1;
  static constexpr std::uint32_t consumers = 2;
  static constexpr std::uint32_t inhibited = 3;
  static constexpr std::size_t list_kinds = 4;
  static constexpr std::uint32_t single = list_kinds;

  /// One transition, or a list of a place.
  struct seed {
    std::uint32_t node;
    std::uint32_t kind;

    friend bool operator==(const seed&, const seed&) = default;
  };

  /// A member that close() has dealt with, and the sizes of open_ and lists_ before it added any.
  struct step {
    std::uint32_t transition;
    std::uint32_t open;
    std::size_t lists;
  };

  static std::uint32_t movers(bool raising) noexcept { return raising ? raisers : lowerers; }

  [[nodiscard]] std::span<const compact_net::link> movers_of(std::uint32_t p,
                                                             bool raising) const noexcept {
    return (raising ? net_.raisers : net_.lowerers)[p];
  }

  [[nodiscard]] bool is_worth_resuming() const noexcept { return 2 * valid_steps_ > steps_.size(); }

  void start_from_seeds() {
    ++round_;
    open_.clear();
    enabled_.clear();
    steps_.clear();
    lists_.clear();
    closed_seeds_ = seeds_;
    for (const seed& each : seeds_) {
      if (each.kind == single)
        include(each.node);
      else
        include_list(each.node, each.kind, movers_of(each.node, each.kind == raisers));
    }
  }

  void take_back_invalid_steps() {
    for (; steps_.size() > valid_steps_; steps_.pop_back()) {
      const step& last = steps_.back();
      work_ += 1 + open_.size() - last.open;
      for (; open_.size() > last.open; open_.pop_back())
        member_since_[open_.back()] = 0;
      for (; lists_.size() > last.lists; lists_.pop_back())
        list_since_[lists_.back()] = 0;
      if (!enabled_.empty() && enabled_.back() == last.transition)
        enabled_.pop_back();
      open_.push_back(last.transition);
    }
  }

  void include(std::uint32_t t) {
    if (std::exchange(member_since_[t], round_) != round_)
      open_.push_back(t);
  }

  void include_list(std::uint32_t p, std::uint32_t kind, std::span<const compact_net::link> links) {
    const std::size_t list = list_kinds * p + kind;
    if (links.empty() || std::exchange(list_since_[list], round_) == round_)
      return;
    lists_.push_back(list);
    work_ += links.size();
    for (const compact_net::link& link : links)
      include(link.transition);
  }

  /// Null if `t` is enabled. A wide join is supplied guard by guard, and reading them all each time
  /// would cost their square. So only a few are compared, from the previous choice on.
  [[nodiscard]] const compact_net::guard* cheapest_block(const marking& tokens, std::uint32_t t) {
    constexpr std::size_t wide = 256;
    constexpr std::size_t few = 16;
    const std::span<const compact_net::guard> guards = net_.guards[t];
    if (guards.size() < wide)
      return cheapest_among(guards, tokens, wide);
    const compact_net::guard* cheapest =
        cheapest_among(guards.subspan(first_to_try_[t]), tokens, few);
    if (cheapest == nullptr)
      cheapest = cheapest_among(guards.first(first_to_try_[t]), tokens, few);
    if (cheapest != nullptr)
      first_to_try_[t] = static_cast<std::uint32_t>(cheapest - guards.data());
    return cheapest;
  }

  /// Of the first `most` guards that block, the one that brings in the fewest transitions.
  [[nodiscard]] const compact_net::guard* cheapest_among(std::span<const compact_net::guard> guards,
                                                         const marking& tokens, std::size_t most) {
    const compact_net::guard* cheapest = nullptr;
    std::size_t least_cost = ~std::size_t{0};
    for (const compact_net::guard& guard : guards) {
      ++work_;
      if (!guard.blocks(tokens[guard.place]))
        continue;
      const bool included =
          list_since_[list_kinds * guard.place + movers(!guard.inhibits)] == round_;
      const std::size_t cost = included ? 0 : movers_of(guard.place, !guard.inhibits).size();
      if (cost < least_cost) {
        cheapest = &guard;
        least_cost = cost;
      }
      if (cost == 0 || --most == 0)
        break;
    }
    return cheapest;
  }

  const compact_net& net_;
  std::uint64_t seeding_ = 1;
  std::vector<std::uint64_t> seeded_since_;
  std::vector<seed> seeds_;
  std::vector<seed> closed_seeds_;
  std::uint64_t round_ = 1;
  std::vector<std::uint64_t> member_since_;
  std::vector<std::uint64_t> list_since_;
  std::vector<std::uint32_t> open_;
  std::vector<std::uint32_t> enabled_;
  std::vector<std::size_t> lists_; // Those included, in order.
  std::vector<step> steps_;
  std::vector<std::uint32_t> step_of_; // Stale unless that step names the transition.
  std::size_t valid_steps_ = 0;
  std::vector<std::uint32_t> first_to_try_;
  std::size_t work_ = 0;
};

} // namespace pnslice::detail

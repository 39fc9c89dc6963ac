// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/goal/predicate.hpp>
#include <pnslice/explore/detail/prune/search_aid.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Stubborn sets by Valmari's deletion algorithm. It starts from all transitions, and takes out one
/// enabled transition after another, with all that then lose their reason to be members. A deletion
/// that leaves the goal without seeds is undone. So no stubborn set, as `stubborn_set` defines
/// them, has only a part of the result's enabled transitions.
class deletion_set final : public search_aid {
public:
  deletion_set(const compact_net& net, const predicate& goal, budget& meter)
      : net_(net), goal_(goal), meter_(meter),
        is_out_(net.transition_count() + list_kinds * std::size_t{net.place_count()}),
        is_kept_(net.transition_count()) {}

  /// `enough` must be the enabled members of some stubborn set.
  std::span<const std::uint32_t> moves(std::uint32_t /*state*/, const cursor& here,
                                       std::span<const std::uint32_t> enough) override {
    if (enough.empty())
      return enough;
    for (const std::uint32_t t : enough)
      is_kept_[t] = 1;
    for (const std::uint32_t t : here.enabled())
      if (std::exchange(is_kept_[t], 0) == 0)
        take_out(t);
    spread(here, 0);

    kept_.clear();
    for (const std::uint32_t t : enough) {
      const std::size_t mark = trail_.size();
      if (take_out(t); spread(here, mark) && has_seeds(here))
        continue;
      put_back(mark);
      is_kept_[t] = 1;
      kept_.push_back(t);
    }
    put_back(0);
    for (const std::uint32_t t : kept_)
      is_kept_[t] = 0;
    return kept_;
  }

  [[nodiscard]] bool contains(std::uint32_t t) const noexcept { return is_out_[t] == 0; }
  [[nodiscard]] bool has_movers(std::uint32_t p, bool raising) const noexcept {
    return is_out_[list_of(p, raising ? raisers : lowerers)] == 0;
  }

private:
  // A place's list is out once one of its transitions is.
  enum list_kind : std::uint8_t { raisers, lowerers, consumers, inhibited };
  static constexpr std::size_t list_kinds = 4;

  [[nodiscard]] std::size_t list_of(std::uint32_t p, list_kind kind) const noexcept {
    return net_.transition_count() + list_kinds * p + kind;
  }

  [[nodiscard]] bool has_seeds(const cursor& here) {
    meter_.spend(goal_.size() + here.enabled().size());
    return goal_.is_seeded(here, *this);
  }

  void take_out(std::size_t item) {
    if (std::exchange(is_out_[item], 1) == 0)
      trail_.push_back(item);
  }

  void put_back(std::size_t mark) noexcept {
    for (; trail_.size() > mark; trail_.pop_back())
      is_out_[trail_.back()] = 0;
  }

  /// False as soon as a transition goes that is known to be needed.
  bool spread(const cursor& here, std::size_t next) {
    for (; next < trail_.size(); ++next) {
      if (trail_[next] >= net_.transition_count()) {
        lose_list(here, trail_[next] - net_.transition_count());
        continue;
      }
      const std::size_t t = trail_[next];
      if (is_kept_[t] != 0)
        return false;
      meter_.spend(net_.guards[t].size() + net_.changes[t].size());
      for (const compact_net::guard& guard : net_.guards[t])
        take_out(list_of(guard.place, guard.inhibits ? inhibited : consumers));
      for (const compact_net::change& change : net_.changes[t])
        take_out(list_of(change.place, change.raises ? raisers : lowerers));
    }
    return true;
  }

  /// An enabled member needs all that it could disable, and a disabled one all that could lift one
  /// of its blocking guards.
  void lose_list(const cursor& here, std::size_t list) {
    const std::size_t kind = list % list_kinds;
    const std::array relying{&net_.consumers, &net_.inhibited, &net_.lowerers, &net_.raisers};
    const auto links = (*relying.at(kind))[list / list_kinds];
    meter_.spend(2 * links.size());
    for (const compact_net::link& each : links) {
      const std::uint32_t t = each.transition;
      if (!contains(t) || here.is_enabled(t) != (kind >= consumers))
        continue;
      if (std::ranges::none_of(net_.guards[t], [&](const compact_net::guard& guard) {
            return guard.blocks(here.tokens()[guard.place]) &&
                   has_movers(guard.place, !guard.inhibits);
          }))
        take_out(t);
    }
  }

  const compact_net& net_;
  const predicate& goal_;
  budget& meter_;
  /// The transitions, and then the lists.
  std::vector<std::uint8_t> is_out_;
  std::vector<std::uint8_t> is_kept_;
  std::vector<std::size_t> trail_;
  std::vector<std::uint32_t> kept_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/random_source.hpp>
#include <pnslice/explore/detail/store/cursor.hpp>
#include <pnslice/linear/detail/flows.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <numeric>
#include <span>
#include <unordered_set>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Gives each transition a progress, such that all runs to a marking have the same sum.
///
/// Linearly independent transitions get 1 or 0, and fix the progress of all others (Schmidt). A
/// sweep must keep for good what a negative one leads to, and must hold a whole layer at once.
/// Random walks estimate both costs, to choose the independent ones and their values.
class progress_measure {
public:
  progress_measure(const compact_net& net, std::uint64_t seed, budget& meter)
      : net_(net), meter_(meter), entering_(net.transition_count()) {
    sample(seed);
    find_cycles();
  }

  /// By transition.
  [[nodiscard]] std::vector<wide_int> offsets(bool allows_regress) const {
    std::vector<bool> advances(net_.transition_count(), true);
    for (const sparse_row& cycle : cycles_)
      if (scale_ % cycle.back().factor != 0)
        halt(cycle, advances);
    std::vector<wide_int> best = offsets_from(advances);
    double least = cost_of(best);
    const std::uint64_t until = meter_.work() + most_tuning_work;
    for (bool goes_on = true; std::exchange(goes_on, false);)
      for (const sparse_row& cycle : cycles_) {
        if (best[cycle.back().of] >= 0 || (allows_regress && meter_.work() > until))
          continue;
        std::vector<bool> fewer = advances;
        halt(cycle, fewer);
        std::vector<wide_int> tried = offsets_from(fewer);
        if (const double cost = allows_regress ? cost_of(tried) : 0; cost <= least) {
          least = cost;
          best = std::move(tried);
          advances = std::move(fewer);
          goes_on = true;
        }
      }
    return best;
  }

private:
  static constexpr std::uint64_t most_tuning_work = 50'000'000;
  static constexpr std::uint32_t restart = ~std::uint32_t{0};

  struct step {
    std::uint32_t transition;
    bool finds_new_marking;
  };

  void sample(std::uint64_t seed) {
    const std::size_t most_steps =
        std::min<std::size_t>(30'000, 64 + 400 * net_.transition_count());
    constexpr std::uint64_t most_work = 20'000'000;
    random_source random(seed);
    cursor here(net_, meter_);
    std::unordered_set<std::uint64_t> seen;
    std::uint64_t hash = 0;
    for (const std::uint64_t until = meter_.work() + most_work;
         walks_.size() < most_steps && meter_.work() < until;) {
      meter_.spend(32);
      if (here.enabled().empty() || random.one_in(most_steps / 8)) {
        here.reset();
        hash = 0;
        walks_.push_back({restart, false});
        continue;
      }
      const std::uint32_t t = here.enabled()[random.below(here.enabled().size())];
      here.fire(t);
      for (const compact_net::change& change : net_.changes[t])
        hash += scramble(change.place) * static_cast<std::uint64_t>(change.signed_amount());
      walks_.push_back({t, seen.insert(hash).second});
      if (walks_.back().finds_new_marking)
        note_ways_into(here.tokens());
    }
    sampled_ = std::max<double>(1, static_cast<double>(seen.size()));
  }

  void note_ways_into(const marking& tokens) {
    meter_.spend(2 * std::uint64_t{net_.transition_count()});
    for (std::uint32_t t = 0; t < net_.transition_count(); ++t) {
      const auto before = [&](std::uint32_t p) {
        const auto found =
            std::ranges::lower_bound(net_.changes[t], p, {}, &compact_net::change::place);
        return tokens[p] -
               (found != net_.changes[t].end() && found->place == p ? found->signed_amount() : 0);
      };
      if (std::ranges::all_of(net_.changes[t],
                              [&](const auto& each) {
                                return !each.raises || tokens[each.place] >= each.amount;
                              }) &&
          std::ranges::all_of(net_.guards[t], [&](const auto& each) {
            return (before(each.place) >= each.weight) != each.inhibits;
          }))
        ++entering_[t];
    }
  }

  /// Each ends with the transition that depends on the others, and that leads to the fewest
  /// markings.
  void find_cycles() {
    constexpr std::int64_t most_factor = 1 << 20;
    std::vector<std::uint32_t> ranked(net_.transition_count());
    std::iota(ranked.begin(), ranked.end(), 0U);
    std::ranges::stable_sort(ranked, std::greater{}, [&](std::uint32_t t) { return entering_[t]; });
    std::vector<sparse_row> effects;
    for (const std::uint32_t t : ranked) {
      effects.emplace_back();
      for (const compact_net::change& change : net_.changes[t])
        effects.back().push_back(
            {change.place, static_cast<std::int64_t>(std::clamp<wide_int>(
                               change.signed_amount(), -largest_effect, largest_effect))});
    }
    cycles_ = flow_search(std::move(effects), net_.place_count(), meter_)
                  .basis(flow_search::pivots::earliest);
    for (sparse_row& cycle : cycles_) {
      for (sparse_entry& each : cycle)
        each.of = ranked[each.of];
      if (const std::int64_t own = cycle.back().factor;
          own < most_factor && std::lcm(scale_, own) < most_factor)
        scale_ = std::lcm(scale_, own);
    }
  }

  static void halt(const sparse_row& cycle, std::vector<bool>& advances) {
    for (const sparse_entry& each : cycle)
      advances[each.of] = false;
  }

  [[nodiscard]] std::vector<wide_int> offsets_from(const std::vector<bool>& advances) const {
    meter_.spend(advances.size());
    std::vector<wide_int> all(advances.size());
    for (std::size_t t = 0; t < all.size(); ++t)
      all[t] = advances[t] ? scale_ : 0;
    for (const sparse_row& cycle : cycles_) {
      meter_.spend(cycle.size());
      wide_int sum = 0;
      for (const sparse_entry& each : std::span(cycle).first(cycle.size() - 1))
        sum += all[each.of] * each.factor;
      all[cycle.back().of] = -sum / cycle.back().factor;
    }
    return all;
  }

  /// Roughly the share of the markings that a sweep would hold at its peak.
  [[nodiscard]] double cost_of(const std::vector<wide_int>& offset) const {
    meter_.spend(8 * walks_.size());
    double held = 0;
    for (std::size_t t = 0; t < offset.size(); ++t)
      held += offset[t] < 0 ? entering_[t] : 0;
    std::map<wide_int, std::uint32_t> layers;
    std::uint32_t widest = 0;
    wide_int value = 0;
    for (const step& each : walks_) {
      value = each.transition == restart ? 0 : value + offset[each.transition];
      if (each.finds_new_marking)
        widest = std::max(widest, ++layers[value]);
    }
    return (held + 2.0 * widest) / sampled_;
  }

  const compact_net& net_;
  budget& meter_;
  std::vector<step> walks_;
  double sampled_ = 1;
  /// For each transition, how many of the sampled markings it may lead to.
  std::vector<std::uint32_t> entering_;
  std::vector<sparse_row> cycles_;
  std::int64_t scale_ = 1;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/goal/predicate.hpp>
#include <pnslice/logic/analysis.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Stubborn sets that meet the ample-set conditions (Peled; Gerth, Kuiper, Peled and Penczek), but
/// for the one on cycles. No member that is enabled changes a sum of the formula, and nothing
/// outside can disable the first. For CTL, that one is the only one enabled.
class ample_sets {
public:
  /// Whether the formula can tell neither how long a marking lasts, nor an unseen step to a
  /// deadlock.
  [[nodiscard]] static bool keep(const formula& f) {
    return !mentions(f, formula::op::next) && !mentions(f, formula::op::deadlock);
  }

  /// Requires a formula over places.
  ample_sets(const compact_net& net, const formula& f, budget& meter)
      : net_(net), meter_(meter), is_branching_(fragment_of(f) != fragment::beyond_ctl), set_(net),
        conflicts_(net.transition_count()) {
    for (std::uint32_t t = 0; t < net.transition_count(); ++t) {
      for (const compact_net::guard& guard : net.guards[t])
        conflicts_[t] += (guard.inhibits ? net.raisers : net.lowerers)[guard.place].size();
      for (const compact_net::change& change : net.changes[t])
        conflicts_[t] += (change.raises ? net.inhibited : net.consumers)[change.place].size();
      conflicts_[t] /= std::max<std::size_t>(net.guards[t].size(), 1);
    }
    mark_visible(f);
  }

  /// Fewer than all enabled transitions, or none if it finds no such set.
  [[nodiscard]] std::span<const std::uint32_t> choose(const cursor& here) {
    best_.clear();
    if (here.enabled().size() < 2 || ++skipped_ <= failures_ / failures_per_skip)
      return best_;
    skipped_ = 0;
    keys_.clear();
    for (const std::uint32_t t : here.enabled())
      if (conflicts_[t] != visible)
        keys_.emplace_back(conflicts_[t], t);
    const std::size_t tries = std::min(keys_.size(), most_tries);
    std::partial_sort(keys_.begin(), keys_.begin() + static_cast<std::ptrdiff_t>(tries),
                      keys_.end());
    meter_.spend(2 * here.enabled().size());
    for (std::size_t i = 0; i < tries && best_.size() != 1; ++i)
      try_from(keys_[i].second, here);
    failures_ = best_.empty() ? std::min(failures_ + 1, most_failures) : 0;
    return best_;
  }

private:
  static constexpr std::size_t visible = ~std::size_t{0};
  static constexpr std::size_t most_tries = 4;
  // Where the sets do not pay, they are computed ever more rarely.
  static constexpr std::uint32_t failures_per_skip = 64;
  static constexpr std::uint32_t most_failures = 64 * failures_per_skip;

  void mark_visible(const formula& f) {
    for (const int sign : {1, -1})
      for (const std::uint32_t t : movers_of(net_, f.terms(), sign))
        conflicts_[t] = visible;
    for (const formula& each : f.operands())
      mark_visible(each);
  }

  void try_from(std::uint32_t key, const cursor& here) {
    const std::size_t rival = best_.empty() ? here.enabled().size() : best_.size();
    const std::size_t too_many = is_branching_ ? 2 : rival;
    set_.notice_all();
    set_.clear();
    set_.add(key);
    for (const compact_net::guard& guard : net_.guards[key])
      set_.add_movers(guard.place, guard.inhibits);
    const auto found = set_.close(here.tokens(), too_many);
    meter_.spend(3 * set_.work());
    if (found.size() < too_many &&
        std::ranges::none_of(found, [&](std::uint32_t t) { return conflicts_[t] == visible; }))
      best_.assign(found.begin(), found.end());
  }

  const compact_net& net_;
  budget& meter_;
  bool is_branching_;
  stubborn_set set_;
  /// A guess at how large a set the transition leads to.
  std::vector<std::size_t> conflicts_;
  std::vector<std::pair<std::size_t, std::uint32_t>> keys_;
  std::vector<std::uint32_t> best_;
  std::uint32_t failures_ = 0;
  std::uint32_t skipped_ = 0;
};

} // namespace pnslice::detail

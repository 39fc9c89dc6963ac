// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/analyses.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Which transitions the jobs on a problem have seen enabled. QuasiLiveness and StableMarking both
/// come down to that.
class census {
public:
  [[nodiscard]] static bool applies(const problem& asked) {
    return asks_only(asked, examination::quasi_liveness) ||
           asks_only(asked, net_property::simply_live) ||
           asks_only(asked, examination::stable_marking);
  }

  explicit census(problem& asked)
      : asked_(asked), net_(compact(asked)),
        about_places_(asks_only(asked, examination::stable_marking)),
        fires_(net_.transition_count()), changes_(net_.place_count()),
        unseen_(about_places_ ? changes_.size() : fires_.size()) {}

  /// Returns whether the answer still depends on others.
  bool note(const cursor& here, budget& meter) {
    meter.spend(here.enabled().size());
    for (const std::uint32_t t : here.enabled()) {
      if (std::exchange(fires_[t], 1) != 0)
        continue;
      unseen_ -= about_places_ ? 0U : 1U;
      for (const compact_net::change& change : net_.changes[t])
        unseen_ -= std::exchange(changes_[change.place], 1) == 0 && about_places_ ? 1U : 0U;
    }
    return unseen_ != 0;
  }

  /// That a transition is enabled whose firing would be news.
  [[nodiscard]] formula open_goal() const {
    std::vector<formula> goals;
    for (std::uint32_t t = 0; t < fires_.size(); ++t)
      if (fires_[t] == 0 &&
          (!about_places_ ||
           std::ranges::any_of(net_.changes[t], [&](const compact_net::change& change) {
             return changes_[change.place] == 0;
           })))
        goals.push_back(formula::fireable(transition_id{t}));
    return {formula::op::disjunction, std::move(goals)};
  }

  /// Settles the problem, once the open goal is known to be out of reach.
  job_status conclude(std::string techniques) {
    verdict found{(unseen_ == 0) != about_places_, {}, std::move(techniques)};
    if (!about_places_ && unseen_ != 0)
      found.culprits = {to_id<transition_id>(
          static_cast<std::size_t>(std::ranges::find(fires_, 0) - fires_.begin()))};
    asked_.settle(0, std::move(found));
    return job_status::done;
  }

private:
  problem& asked_;
  const compact_net& net_;
  bool about_places_;
  std::vector<std::uint8_t> fires_;
  std::vector<std::uint8_t> changes_;
  /// Places that have not changed, or transitions that have not been enabled.
  std::size_t unseen_;
};

} // namespace pnslice::detail

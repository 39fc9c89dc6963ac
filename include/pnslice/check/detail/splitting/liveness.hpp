// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/check/detail/jobs/reduced_subproblem.hpp>
#include <pnslice/explore/detail/walk/roamer.hpp>
#include <pnslice/linear/detail/supply.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Refutes liveness by a deadlock, or by a transition that is dead at the start or at the end of a
/// walk.
class liveness_refutation_job final : public job {
public:
  liveness_refutation_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter), walker_(compact(asked), asked.options().seed, meter),
        deadlock_(std::make_unique<staged_subproblem>(
            asked, formula::reachable(formula::deadlock()), meter)) {}

  job_status run(std::uint64_t work) override {
    constexpr std::uint64_t work_for_a_deadlock = 100'000'000;
    const bool is_unbounded = asked_.shared<token_sightings>().is_unbounded;
    if ((spent_ += work) > work_for_a_deadlock && is_unbounded)
      deadlock_.reset();
    if (const auto found = advance(deadlock_, work / 2);
        found && found->known() && std::get<bool>(found->value().value)) {
      asked_.settle(0, negated(found->value()));
      return job_status::done;
    }
    const bool is_alone = asked_.is_last_at_work() && !deadlock_;
    if (is_alone && spent_ > work_for_a_deadlock && !run_.empty() && !meter_.remaining().time) {
      if (is_unbounded)
        throw search_stopped{
            {unknown::cause::unsupported,
             "the net is unbounded, and coverability cannot show that it is live"}};
      return job_status::done;
    }
    const std::uint64_t turn = deadlock_ ? work / 2 : work;
    if (asked_.options().random_walks)
      for (const std::uint64_t end = meter_.work() + turn / 4; meter_.work() < end;)
        if (!walk())
          return job_status::done;
    look_for_dead_transition(turn, is_alone);
    return all_fire_ || deadlock_ || asked_.options().random_walks ? job_status::working
                                                                   : job_status::done;
  }

private:
  void refute(firing_sequence run, std::vector<node_id> dead, std::string words) {
    asked_.settle(0, {false, std::move(run), std::move(words), std::move(dead)});
  }

  /// False if a transition can never be supplied after it.
  bool walk() {
    constexpr std::uint64_t longest = 1U << 16U;
    latest_.clear();
    for (std::uint64_t left = std::min(walker_.restart(), longest); left != 0; --left) {
      const std::optional<std::uint32_t> t = walker_.step();
      if (!t)
        break;
      latest_.push_back(transition_id{*t});
    }
    meter_.spend(8 * (asked_.net().arc_count() + 1));
    const supply supplied(asked_.net(), walker_.here().tokens());
    for (const transition_id t : transitions(asked_.net()))
      if (!supplied.may_fire[index(t)] || walker_.here().enabled().empty()) {
        refute(up_to_the_loss_of(t), {t}, "RANDOM_WALK TOPOLOGICAL");
        return false;
      }
    return true;
  }

  /// The start of the latest walk. A transition that cannot be supplied stays so.
  firing_sequence up_to_the_loss_of(transition_id t) const {
    const auto start = [&](std::size_t steps) {
      return firing_sequence(latest_.begin(), latest_.begin() + static_cast<std::ptrdiff_t>(steps));
    };
    std::size_t enough = latest_.size();
    for (std::size_t least = 0; least < enough;) {
      const std::size_t middle = std::midpoint(least, enough);
      if (supply(asked_.net(), replay(asked_.net(), start(middle))).may_fire[index(t)])
        least = middle + 1;
      else
        enough = middle;
    }
    return start(enough);
  }

  /// Each marking gets twice the work of the one before.
  void look_for_dead_transition(std::uint64_t work, bool is_alone) {
    if (all_fire_ && patience_ < spent_there_ && !latest_.empty() && !is_alone) {
      all_fire_.reset();
      patience_ *= 2;
    }
    if (!all_fire_ && (!later_net_ || !latest_.empty())) {
      run_ = later_net_ ? latest_ : firing_sequence();
      meter_.spend(64 * asked_.net().arc_count());
      later_net_ = with_marking(asked_.net(), replay(asked_.net(), run_));
      all_fire_ = asked_.derive_on(*later_net_, {examination::quasi_liveness});
      spent_there_ = 0;
    }
    spent_there_ += work;
    if (const auto found = advance(all_fire_, work);
        found && found->known() && !std::get<bool>(found->value().value))
      refute(run_, found->value().culprits, found->value().techniques);
  }

  problem& asked_;
  budget& meter_;
  roamer walker_;
  firing_sequence latest_;
  std::unique_ptr<subproblem> deadlock_;
  std::uint64_t spent_ = 0;

  /// The net after `run_`, and whether all its transitions can fire.
  firing_sequence run_;
  std::optional<petri_net> later_net_;
  std::unique_ptr<subproblem> all_fire_;
  std::uint64_t patience_ = 20'000'000;
  std::uint64_t spent_there_ = 0;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/colour/coloured_net.hpp>
#include <pnslice/colour/detail/stepper.hpp>
#include <pnslice/explore/detail/walk/lasso_walker.hpp>
#include <pnslice/explore/detail/walk/plain_stepper.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

namespace pnslice {
namespace detail {

template <lasso_stepper Stepper>
class lassos_job final : public job {
public:
  template <class Net>
  lassos_job(problem& asked, const Net& net, const run_goal& goal, bool needs_cycle, budget& meter)
      : asked_(asked), meter_(meter), holds_if_found_(goal.holds_if_found), wanted_(goal.wanted),
        random_(asked.options().seed), stepper_(net, wanted_, random_, meter),
        walker_(stepper_, wanted_, needs_cycle, random_, meter) {}

  job_status run(std::uint64_t work) override {
    if (asked_.is_last_at_work() && walked_ > patient_work && !meter_.remaining().time)
      return job_status::done;
    walked_ += work;
    const auto& guides = asked_.shared<run_guides>().runs;
    const bool has_new_guide = std::exchange(guide_count_, guides.size()) != guides.size();
    std::optional<pnslice::run> found =
        walker_.run(walked_ < fruitful_work || has_new_guide ? work : work / 4, guides);
    if (!found)
      return job_status::working;
    asked_.settle(0, shown_by(std::move(*found), holds_if_found_,
                              asked_.coloured() != nullptr ? "COLOURED_WALK" : "RANDOM_WALK"));
    return job_status::done;
  }

private:
  /// What walks have not found by then, they rarely find; they keep a small share.
  static constexpr std::uint64_t fruitful_work = 50'000'000;
  /// They cannot prove that there is no run, so without a time limit they stop here.
  static constexpr std::uint64_t patient_work = 1'000'000'000;

  problem& asked_;
  budget& meter_;
  bool holds_if_found_;
  path_formula wanted_;
  random_source random_;
  Stepper stepper_;
  lasso_walker<Stepper> walker_;
  std::uint64_t walked_ = 0;
  std::size_t guide_count_ = 0;
};

} // namespace detail

namespace techniques {

/// Refutes LTL by seeded walks that end in a cycle or a deadlock.
struct lassos {
  static constexpr std::string_view name = "lassos";
  static constexpr bool takes_colours = true;
  /// Go on even if the start of a run is enough.
  bool needs_cycle = false;

  [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& meter) const {
    using namespace detail;
    const std::optional<run_goal> goal = only_ltl(asked);
    if (!goal || !asked.options().random_walks)
      return nullptr;
    if (asked.coloured() == nullptr)
      return std::make_unique<lassos_job<plain_stepper>>(asked, compact(asked), *goal, needs_cycle,
                                                         meter);
    return std::make_unique<lassos_job<colour::stepper>>(
        asked, colour::prepared_model::of(*asked.coloured()), *goal, needs_cycle, meter);
  }
};

} // namespace techniques
} // namespace pnslice

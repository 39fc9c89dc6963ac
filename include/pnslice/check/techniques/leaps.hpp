// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/explore/detail/walk/leaping_walker.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace pnslice {
namespace detail {

class leaps_job final : public job {
public:
  leaps_job(problem& asked, budget& meter) : asked_(asked), meter_(meter) {}

  job_status run(std::uint64_t work) override {
    // Leaps only help where there are many tokens, so other nets do not pay for them.
    if (!walker_ && asked_.shared<token_sightings>().peak < many_tokens &&
        !asked_.is_last_at_work())
      return job_status::waiting;
    if (!walker_)
      walker_.emplace(compact(asked_), asked_.shared<compiled_goal>(),
                      asked_.options().stubborn_sets, asked_.options().seed, meter_);
    spent_ += work / 8;
    if (!walker_->run(work / 8))
      return spent_ < most_work && !asked_.failure() ? job_status::working : job_status::done;

    const bool is_first = !reached_at_;
    if (is_first)
      reached_at_ = meter_.work();
    const bool is_final = meter_.work() - *reached_at_ >= work_for_a_shorter_witness;
    if (is_first || is_final) // Writing the witness out is costly.
      asked_.offer_goal({true, walker_->witness(), "RANDOM_WALK ACCELERATION"});
    if (is_final)
      asked_.accept_offer();
    return is_final ? job_status::done : job_status::working;
  }

private:
  static constexpr token_count many_tokens = 64;
  static constexpr std::uint64_t most_work = 200'000'000;
  /// A run with leaps is long, so the others get a moment to find a shorter one.
  static constexpr std::uint64_t work_for_a_shorter_witness = 10'000'000;

  problem& asked_;
  budget& meter_;
  std::optional<leaping_walker> walker_;
  std::uint64_t spent_ = 0;
  std::optional<std::uint64_t> reached_at_;
};

} // namespace detail

namespace techniques {

/// Walks that repeat a transition or a cycle any number of times in one step, for goals that are
/// millions of firings away.
struct leaps {
  static constexpr std::string_view name = "leaps";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    return asked.goal() != nullptr && asked.options().random_walks
               ? std::make_unique<detail::leaps_job>(asked, meter)
               : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice

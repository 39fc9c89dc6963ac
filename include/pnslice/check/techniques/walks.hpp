// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/analyses.hpp>
#include <pnslice/explore/detail/random_walker.hpp>

#include <cstdint>
#include <memory>
#include <string_view>

namespace pnslice {
namespace detail {

class walks_job final : public job {
public:
  walks_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter),
        walker_(compact(asked), asked.shared<compiled_goal>(), asked.options().stubborn_sets,
                asked.options().seed, meter) {}

  job_status run(std::uint64_t work) override {
    if (asked_.is_last_at_work() &&
        (asked_.failure() || (walked_ > 2 * fruitful_work && !meter_.remaining().time)))
      return job_status::done;
    const std::uint64_t turn = walked_ < fruitful_work ? work : work / 8;
    walked_ += turn;
    std::optional<firing_sequence> witness = walker_.run(turn);
    asked_.shared<token_sightings>().note(walker_.peak());
    if (!witness)
      return job_status::working;
    asked_.settle_goal({true, std::move(witness), "RANDOM_WALK"});
    return job_status::done;
  }

private:
  /// What walks have not found by then, they rarely find; they keep a small share.
  static constexpr std::uint64_t fruitful_work = 500'000'000;

  problem& asked_;
  budget& meter_;
  random_walker walker_;
  std::uint64_t walked_ = 0;
};

} // namespace detail

namespace techniques {

/// Seeded random walks. They store no markings, and can only find a goal.
struct walks {
  static constexpr std::string_view name = "walks";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    return asked.goal() != nullptr && asked.options().random_walks
               ? std::make_unique<detail::walks_job>(asked, meter)
               : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice

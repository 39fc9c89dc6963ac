// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/census.hpp>
#include <pnslice/explore/detail/walk/random_walker.hpp>
#include <pnslice/explore/detail/walk/roamer.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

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

/// Walks that serve all members of a census at once.
class census_walks_job final : public job {
public:
  census_walks_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter), family_(asked.shared<census>()),
        walker_(compact(asked), asked.options().seed, meter) {}

  job_status run(std::uint64_t work) override {
    constexpr std::uint64_t fruitful_work = 30'000'000;
    constexpr std::size_t looks_per_step = 16;
    const std::size_t open_before = family_.open_count();
    const std::uint64_t turn = fruitless_ < fruitful_work ? 2 * work : work / 4;
    for (const std::uint64_t end = meter_.work() + turn; meter_.work() < end; --steps_left_) {
      if (steps_left_ == 0)
        steps_left_ = walker_.restart();
      if (looks_due_ += looks_per_step; looks_due_ >= walker_.here().enabled().size()) {
        looks_due_ = 0;
        if (!family_.note(walker_.here(), meter_, words))
          return job_status::done;
      }
      if (const std::optional<std::uint32_t> fired = walker_.step())
        family_.note(transition_id{*fired}, words);
      else
        steps_left_ = 1;
    }
    fruitless_ = family_.open_count() < open_before ? 0 : fruitless_ + work;
    return fruitless_ > fruitful_work && asked_.is_last_at_work() ? job_status::done
                                                                  : job_status::working;
  }

private:
  static constexpr const char* words = "RANDOM_WALK";

  problem& asked_;
  budget& meter_;
  census& family_;
  roamer walker_;
  std::uint64_t steps_left_ = 0;
  std::size_t looks_due_ = 0;
  std::uint64_t fruitless_ = 0;
};

} // namespace detail

namespace techniques {

/// Seeded random walks. They store no markings, and can only find a goal.
struct walks {
  static constexpr std::string_view name = "walks";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    if (!asked.options().random_walks)
      return nullptr;
    if (detail::census::applies(asked))
      return std::make_unique<detail::census_walks_job>(asked, meter);
    return asked.goal() != nullptr ? std::make_unique<detail::walks_job>(asked, meter) : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice

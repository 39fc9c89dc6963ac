// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/explore/detail/search/bloom_search.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace pnslice {
namespace detail {

class bloom_job final : public job {
public:
  bloom_job(problem& asked, budget& meter) : asked_(asked), meter_(meter) {}

  job_status run(std::uint64_t work) override {
    if (!search_) {
      if (asked_.has_job("search"))
        return job_status::waiting;
      if (asked_.failure() && !failed_by(asked_, unknown::cause::memory_limit))
        return job_status::done;
      start_with(asked_.failure() ? most_filter_bytes : first_filter_bytes);
    }
    if (std::optional<firing_sequence> witness = search_->run(work)) {
      asked_.settle_goal(
          {true, std::move(witness), with_stubborn_sets(asked_, "EXPLICIT BLOOM_FILTER")});
      return job_status::done;
    }
    if (!search_->has_ended())
      return job_status::working;
    if (next_filter_bytes_ == 0 || !search_->was_cramped())
      throw search_stopped{
          {unknown::cause::memory_limit,
           "there was only memory for a Bloom filter, and that search found no witness"}};
    start_with(next_filter_bytes_);
    return job_status::working;
  }

private:
  static constexpr std::size_t first_filter_bytes = std::size_t{1} << 20U;
  static constexpr std::size_t most_filter_bytes = std::size_t{1} << 30U;

  void start_with(std::size_t bytes) {
    search_.reset();
    const std::size_t available =
        std::min(meter_.memory_left().value_or(most_filter_bytes), most_filter_bytes);
    next_filter_bytes_ = bytes < available ? 8 * bytes : 0;
    search_.emplace(compact(asked_), asked_.shared<compiled_goal>(), asked_.options().stubborn_sets,
                    std::min(bytes, available), meter_);
  }

  problem& asked_;
  budget& meter_;
  std::optional<bloom_search> search_;
  std::size_t next_filter_bytes_ = 0; // 0 if the filter cannot grow.
};

} // namespace detail

namespace techniques {

/// A search for a goal with a Bloom filter in place of the exact store, once that has run out of
/// memory. It can only find a goal.
struct bloom {
  static constexpr std::string_view name = "bloom";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    return asked.goal() != nullptr ? std::make_unique<detail::bloom_job>(asked, meter) : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice

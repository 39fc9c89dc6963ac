// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/formula_searches.hpp>
#include <pnslice/check/detail/jobs/state_tally.hpp>
#include <pnslice/explore/detail/prune/sleep_sets.hpp>

#include <cstdint>
#include <memory>
#include <string_view>

namespace pnslice {
namespace detail {

class sleepy_counting_job final : public job {
public:
  sleepy_counting_job(problem& asked, budget& meter)
      : asked_(asked), never_(compact(asked), formula(false)),
        search_(compact(asked), never_, false, meter,
                std::make_unique<sleep_sets>(compact(asked), meter)) {
    search_.keep_to_breadth_first();
    search_.on_visit([this](const cursor& here) { tally_.note(here); });
  }

  job_status run(std::uint64_t work) override {
    if (search_.run(work) || !search_.is_exhausted())
      return job_status::working;
    tally_.settle(asked_, "EXPLICIT SLEEP_SETS");
    return job_status::done;
  }

private:
  problem& asked_;
  predicate never_;
  best_first_search<> search_;
  state_tally tally_;
};

} // namespace detail
namespace techniques {

/// The search for a goal or through all markings, without the edges that only repeat commuting
/// steps in another order.
struct sleep_sets {
  static constexpr std::string_view name = "sleep_sets";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    using namespace detail;
    if (is_state_space_figure(asked.questions()[0]))
      return std::make_unique<sleepy_counting_job>(asked, meter);
    if (asked.goal() == nullptr)
      return nullptr;
    return std::make_unique<goal_search_job>(
        asked, meter, with_stubborn_sets(asked, "EXPLICIT SLEEP_SETS"),
        std::make_unique<detail::sleep_sets>(compact(asked), meter));
  }
};

} // namespace techniques
} // namespace pnslice

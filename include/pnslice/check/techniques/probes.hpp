// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/explore/detail/temporal/ctl_prober.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

namespace pnslice {
namespace detail {

class probes_job final : public job {
public:
  probes_job(problem& asked, budget& meter)
      : asked_(asked),
        prober_(compact(asked), *asked.only<formula>(), asked.options().seed, meter) {}

  job_status run(std::uint64_t work) override {
    const std::optional<bool> holds = prober_.run(work, asked_.shared<run_guides>().runs);
    if (!holds)
      return job_status::working;
    std::optional<pnslice::run> shown = prober_.witness();
    constexpr const char* words = "EXPLICIT RANDOM_WALK";
    asked_.settle(0,
                  shown ? shown_by(std::move(*shown), *holds, words) : verdict{*holds, {}, words});
    return job_status::done;
  }

private:
  problem& asked_;
  ctl_prober prober_;
};

} // namespace detail

namespace techniques {

/// Evaluates CTL on the part of the graph that seeded walks and short searches have seen.
struct probes {
  static constexpr std::string_view name = "probes";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    return detail::only_ctl(asked) != nullptr && asked.options().random_walks
               ? std::make_unique<detail::probes_job>(asked, meter)
               : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice

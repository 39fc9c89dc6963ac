// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/technique.hpp>

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

namespace pnslice {
namespace detail {

class checker_job final : public job {
public:
  checker_job(any_checker tool, problem& asked, budget& meter)
      : tool_(std::move(tool)), asked_(asked), meter_(meter) {}

  job_status run(std::uint64_t work) override {
    meter_.spend(work);
    if (credit_ += work; credit_ < price_ && !asked_.is_last_at_work())
      return job_status::working;
    limits bounds = meter_.remaining();
    const std::chrono::duration<double> share(static_cast<double>(price_) / work_per_second);
    const bool is_cut_short = !asked_.is_last_at_work() && share < bounds.time.value_or(share * 2);
    if (is_cut_short)
      bounds.time = share;
    credit_ = 0;
    price_ *= 2;

    const std::vector<answer<verdict>> answers =
        tool_.check_all(asked_.net(), asked_.questions(), bounds);
    std::optional<unknown> failure;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (answers[i].known())
        asked_.settle(i, answers[i].value());
      else if (answers[i].failure().why != unknown::cause::unsupported)
        failure = answers[i].failure();
    }
    if (!failure)
      return job_status::done;
    if (!is_cut_short || failure->why != unknown::cause::time_limit)
      throw search_stopped{*failure};
    return job_status::working;
  }

private:
  static constexpr double work_per_second = 1e8;

  any_checker tool_;
  problem& asked_;
  budget& meter_;
  std::uint64_t credit_ = 0;
  std::uint64_t price_ = 5'000'000;
};

} // namespace detail

PNSLICE_API any_technique::any_technique(const any_checker& tool)
    : name_(tool.name()), start_([tool](problem& asked, budget& meter) {
        return std::make_unique<detail::checker_job>(tool, asked, meter);
      }) {}

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/census.hpp>
#include <pnslice/explore/detail/search/explorer.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace pnslice {
namespace detail {

inline constexpr const char* by_coverability = "EXPLICIT COVERABILITY";

/// Builds the graph once it is needed. It would take more memory than the search that ran out of
/// it.
class covering_job : public job {
public:
  covering_job(problem& asked, budget& meter) : asked_(asked), meter_(meter) {}

  job_status run(std::uint64_t work) override {
    if (failed_by(asked_, unknown::cause::memory_limit))
      return job_status::done;
    if (!all_ && !is_needed())
      return job_status::waiting;
    if (!all_)
      all_.emplace(compact(asked_), meter_, explorer::mode::covering);
    if (all_->run([&](const explorer::visit& node) { return visit(node.here); }, work) ==
        explorer::status::paused)
      return job_status::working;
    all_.reset();
    return conclude();
  }

protected:
  [[nodiscard]] problem& asked() const noexcept { return asked_; }
  [[nodiscard]] budget& meter() const noexcept { return meter_; }

private:
  [[nodiscard]] virtual bool is_needed() const { return !asked_.has_job("search"); }
  /// Returns whether to go on.
  virtual bool visit(const cursor& here) = 0;
  virtual job_status conclude() = 0;

  problem& asked_;
  budget& meter_;
  std::optional<explorer> all_;
};

class covered_goal_job final : public covering_job {
public:
  covered_goal_job(problem& posed, budget& allowed)
      : covering_job(posed, allowed), goal_(posed.shared<compiled_goal>()) {
    for (const token_count tokens : compact(posed).initial)
      initial_tokens_ += tokens;
  }

  job_status run(std::uint64_t work) override {
    constexpr std::uint64_t work_for_a_witness = 200'000'000;
    if (!proved_at_)
      return covering_job::run(work);
    if (meter().work() - *proved_at_ < work_for_a_witness)
      return job_status::waiting;
    asked().accept_offer();
    return job_status::done;
  }

private:
  [[nodiscard]] bool is_needed() const override {
    constexpr wide_int slack = 16;
    return !asked().has_job("search") ||
           asked().shared<token_sightings>().peak > initial_tokens_ + slack;
  }

  bool visit(const cursor& here) override {
    meter().note(goal_.size());
    if (!goal_.may_hold(here))
      return true;
    some_node_may_hold_ = true;
    if (goal_.must_hold(here))
      proved_at_ = meter().work();
    return !proved_at_;
  }

  job_status conclude() override {
    if (proved_at_)
      asked().offer_goal({true, {}, by_coverability});
    else if (!some_node_may_hold_)
      asked().settle_goal({false, {}, by_coverability});
    return proved_at_ ? job_status::working : job_status::done;
  }

  const predicate& goal_;
  wide_int initial_tokens_ = 0;
  bool some_node_may_hold_ = false;
  std::optional<std::uint64_t> proved_at_;
};

class covered_bound_job final : public covering_job {
public:
  using covering_job::covering_job;

private:
  bool visit(const cursor& here) override {
    bool pulled_up = false;
    bool pulled_down = false;
    for (const term& each : bound_.terms())
      if (here.tokens()[index(each.place)] == omega)
        (each.factor > 0 ? pulled_up : pulled_down) = true;
    endless_ = pulled_up && !pulled_down;
    inexact_ = inexact_ || pulled_down;
    most_ = std::max(most_, std::optional(value_of(bound_.terms(), here.tokens())));
    return !endless_;
  }

  job_status conclude() override {
    if (inexact_ && !endless_)
      throw search_stopped{
          {unknown::cause::unsupported,
           "the sum subtracts an unbounded place, so coverability cannot tell its bound"}};
    asked().settle(0, {endless_ ? verdict::value_type(unbounded{}) : *most_ + bound_.constant(),
                       {},
                       by_coverability});
    return job_status::done;
  }

  const formula& bound_ = *only_bound(asked());
  std::optional<wide_int> most_;
  bool endless_ = false;
  bool inexact_ = false;
};

class covered_census_job final : public covering_job {
public:
  using covering_job::covering_job;

private:
  bool visit(const cursor& here) override { return seen_.note(here, meter(), by_coverability); }
  job_status conclude() override {
    seen_.rule_out_the_rest(by_coverability);
    return job_status::done;
  }

  census& seen_ = asked().shared<census>();
};

} // namespace detail

namespace techniques {

/// The coverability graph, for goals, bounds and dead transitions in a net that looks unbounded.
struct coverability {
  static constexpr std::string_view name = "coverability";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    using namespace detail;
    if (asked.goal() != nullptr)
      return asked.options().bloom_filter ? nullptr
                                          : std::make_unique<covered_goal_job>(asked, meter);
    if (only_bound(asked) != nullptr)
      return std::make_unique<covered_bound_job>(asked, meter);
    return census::applies(asked) ? std::make_unique<covered_census_job>(asked, meter) : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/analyses.hpp>
#include <pnslice/linear/detail/state_equation.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace pnslice {
namespace detail {

/// The case distinctions are recursive, so each try starts them anew, with twice the allowance. The
/// solver keeps its basis and its traps.
class state_equation_job final : public job {
public:
  state_equation_job(problem& asked, budget& meter) : asked_(asked), allowance_{meter} {}

  job_status run(std::uint64_t work) override {
    // Its work takes longer than a search's, and the reducer has often tried before.
    if (credit_ += work / 4; credit_ < price_)
      return job_status::working;
    allowance_.left = std::exchange(credit_, 0);
    price_ = 2 * allowance_.left;
    if (!equation_)
      if (auto made = solver::of(asked_.net(), allowance_))
        equation_.emplace(std::move(*made)).use_traps();
    if (equation_ && equation_->excludes(equation_->compile(*asked_.goal()))) {
      asked_.settle_goal({false, {}, "STATE_EQUATION"});
      return job_status::done;
    }
    return allowance_.left == 0 ? job_status::working : job_status::done;
  }

private:
  struct allowance {
    budget& meter;
    std::uint64_t left = 0;

    void hold(std::size_t bytes) const { meter.require_memory(bytes); }

    bool spend(std::uint64_t work) {
      meter.spend(work);
      left -= std::min(left, work);
      return left != 0;
    }
  };
  using solver = detail::state_equation<petri_net, allowance>;

  problem& asked_;
  allowance allowance_;
  std::optional<solver> equation_;
  std::uint64_t credit_ = 0;
  std::uint64_t price_ = 500'000;
};

} // namespace detail

namespace techniques {

/// Refutes a goal that no solution of the state equation meets while it leaves each marked trap
/// marked.
struct state_equation {
  static constexpr std::string_view name = "state_equation";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    return asked.goal() != nullptr && !asked.options().bloom_filter
               ? std::make_unique<detail::state_equation_job>(asked, meter)
               : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice

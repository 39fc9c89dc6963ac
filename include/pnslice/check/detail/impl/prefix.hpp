// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/check/techniques/prefix.hpp>
#include <pnslice/explore/detail/prefix/prefix_builder.hpp>
#include <pnslice/explore/detail/prefix/sat_query.hpp>
#include <pnslice/explore/detail/prefix/spoiler_search.hpp>
#include <pnslice/logic/condition.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace pnslice {
namespace detail {

/// The prefix of one net, for as long as a job works with it.
struct prefix_shelf {
  explicit prefix_shelf(const petri_net& /*net*/) {}

  std::weak_ptr<unfolded::prefix_builder> builder;
};

class prefix_job final : public job {
public:
  prefix_job(problem& asked, sat_solver_maker make_solver, budget& meter)
      : asked_(asked), meter_(meter), make_solver_(make_solver),
        builder_(asked.shared<prefix_shelf>().builder.lock()) {
    if (!builder_)
      asked.shared<prefix_shelf>().builder = builder_ =
          std::make_shared<unfolded::prefix_builder>(compact(asked), meter);
  }

  job_status run(std::uint64_t work) override {
    if (!builder_->run(work))
      return job_status::working;
    if (const auto& run = builder_->overflow()) {
      if (!holds_in(asked_.net(), replay(asked_.net(), *run), *asked_.goal()))
        throw search_stopped{unfolded::not_safe(asked_.net(), *run)};
      return settle(run, words);
    }
    if (make_solver_ != nullptr && !query_)
      query_.emplace(builder_->prefix(), *asked_.goal(), make_solver_(), meter_);
    if (query_)
      return query_->run(work) ? settle(query_->witness(), std::string(words) + " SAT_SMT")
                               : job_status::working;
    if (!search_)
      search_.emplace(builder_->prefix(), compact(asked_), asked_.shared<compiled_goal>(), meter_);
    return search_->run(work) ? settle(search_->witness(), words) : job_status::working;
  }

private:
  static constexpr const char* words = "NET_UNFOLDING";

  job_status settle(const std::optional<firing_sequence>& witness, std::string how) {
    asked_.settle_goal({witness.has_value(), witness, std::move(how)});
    return job_status::done;
  }

  problem& asked_;
  budget& meter_;
  sat_solver_maker make_solver_;
  std::shared_ptr<unfolded::prefix_builder> builder_;
  std::optional<unfolded::sat_query> query_;
  std::optional<unfolded::spoiler_search> search_;
};

} // namespace detail

PNSLICE_API std::unique_ptr<job> techniques::prefix::start(problem& asked, budget& meter) const {
  return asked.goal() != nullptr ? std::make_unique<detail::prefix_job>(asked, make_solver, meter)
                                 : nullptr;
}

} // namespace pnslice

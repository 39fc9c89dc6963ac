// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/explore/detail/search/best_first_search.hpp>
#include <pnslice/explore/detail/search/explorer.hpp>
#include <pnslice/explore/detail/temporal/ctl_evaluator.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

// The jobs of the technique `search` that store only the markings which a formula needs.
namespace pnslice::detail {

class goal_search_job final : public job {
public:
  goal_search_job(problem& asked, budget& meter, std::string words,
                  std::unique_ptr<search_aid> aid = std::make_unique<search_aid>())
      : asked_(asked), words_(std::move(words)),
        search_(compact(asked), asked.shared<compiled_goal>(), asked.options().stubborn_sets, meter,
                std::move(aid)) {}

  job_status run(std::uint64_t work) override {
    std::optional<firing_sequence> witness = search_.run(work);
    asked_.shared<token_sightings>().note(search_.peak());
    if (!witness && !search_.is_exhausted())
      return job_status::working;
    const bool reached = witness.has_value();
    asked_.settle_goal({reached, std::move(witness), words_});
    return job_status::done;
  }

private:
  problem& asked_;
  std::string words_;
  best_first_search<> search_;
};

class ctl_job final : public job {
public:
  ctl_job(problem& asked, budget& meter)
      : asked_(asked),
        evaluator_(compact(asked), *asked.only<formula>(), asked.options().stubborn_sets, meter) {}

  job_status run(std::uint64_t work) override {
    const std::optional<bool> holds = evaluator_.run(work);
    if (holds)
      asked_.settle(
          0, {*holds, {}, evaluator_.has_left_out_edges() ? "EXPLICIT STUBBORN_SETS" : "EXPLICIT"});
    return holds ? job_status::done : job_status::working;
  }

private:
  problem& asked_;
  ctl_evaluator<> evaluator_;
};

/// Whatever the greatest value so far, a greater one needs a transition that raises the sum. So one
/// search, stubborn for those, meets the maximum. It gives up on an unbounded net.
class bound_search_job final : public job {
public:
  bound_search_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter), bound_(*only_bound(asked)),
        raisers_(movers_of(compact(asked), bound_.terms(), 1)), set_(compact(asked)),
        all_(compact(asked), meter, explorer::mode::plain,
             asked.options().stubborn_sets
                 ? explorer::reducer([this](const cursor& here) { return stubborn_moves(here); })
                 : nullptr),
        most_(value_of(bound_.terms(), compact(asked).initial)) {}

  job_status run(std::uint64_t work) override {
    const auto status = all_.run(
        [&](const explorer::visit& node) {
          meter_.note(bound_.terms().size());
          most_ = std::max(most_, value_of(bound_.terms(), node.here.tokens()));
          return true;
        },
        work);
    asked_.narrow_bound({most_ + bound_.constant()}, "EXPLICIT");
    if (status == explorer::status::unbounded)
      note_pump();
    if (status == explorer::status::finished)
      asked_.settle(0, {most_ + bound_.constant(), {}, with_stubborn_sets(asked_, "EXPLICIT")});
    return status == explorer::status::paused ? job_status::working : job_status::done;
  }

private:
  void note_pump() {
    const auto sum_in = [&](std::uint32_t state) {
      all_.states().go_to(state);
      return value_of(bound_.terms(), all_.states().here().tokens());
    };
    if (sum_in(all_.pump().first) > sum_in(all_.pump_start()))
      asked_.settle(0, {unbounded{}, {}, "EXPLICIT PUMPING"});
    asked_.shared<token_sightings>().is_unbounded = true;
  }

  std::span<const std::uint32_t> stubborn_moves(const cursor& here) {
    here.report_changes(set_, seen_);
    set_.clear();
    for (const std::uint32_t t : raisers_)
      set_.add(t);
    const auto moves = set_.close(here.tokens(), here.enabled().size());
    meter_.spend(raisers_.size() + 3 * set_.work());
    return moves;
  }

  problem& asked_;
  budget& meter_;
  const formula& bound_;
  std::vector<std::uint32_t> raisers_;
  stubborn_set set_;
  std::uint64_t seen_ = 0;
  explorer all_;
  wide_int most_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/explore/detail/temporal/product_search.hpp>
#include <pnslice/logic/detail/tableau.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

namespace pnslice {
namespace detail {

class product_job final : public job {
public:
  product_job(problem& asked, const run_goal& goal, bool needs_cycle, budget& meter)
      : asked_(asked), meter_(meter), holds_if_found_(goal.holds_if_found),
        needs_cycle_(needs_cycle), wanted_(goal.wanted), translation_(wanted_, meter),
        atoms_(compact(asked), wanted_, meter),
        graph_(compact(asked), goal.wanted, asked.options().stubborn_sets, meter) {}

  job_status run(std::uint64_t work) override {
    if (!search_) {
      std::optional<buchi> automaton = translation_.run(work);
      if (!automaton)
        return job_status::working;
      search_.emplace(graph_, atoms_, std::move(*automaton), needs_cycle_, meter_);
    }
    std::optional<pnslice::run> found = search_->run(work);
    if (!found && !search_->is_exhausted())
      return job_status::working;
    const char* const words = graph_.has_left_out_edges() ? "EXPLICIT STUBBORN_SETS" : "EXPLICIT";
    asked_.settle(0, found ? shown_by(std::move(*found), holds_if_found_, words)
                           : verdict{!holds_if_found_, {}, words});
    return job_status::done;
  }

private:
  problem& asked_;
  budget& meter_;
  bool holds_if_found_;
  bool needs_cycle_;
  path_formula wanted_;
  tableau translation_;
  letter_reader atoms_;
  lazy_graph<> graph_;
  std::optional<product_search<>> search_;
};

} // namespace detail

namespace techniques {

/// Decides LTL by searching the product of the markings and an automaton, over ample sets if the
/// formula has no next.
struct product {
  static constexpr std::string_view name = "product";
  /// Go on even if the start of a run is enough.
  bool needs_cycle = false;

  [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& meter) const {
    const std::optional<detail::run_goal> goal = detail::only_ltl(asked);
    return goal ? std::make_unique<detail::product_job>(asked, *goal, needs_cycle, meter) : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/reduced_verdict.hpp>
#include <pnslice/check/problem.hpp>
#include <pnslice/core/budget.hpp>
#include <pnslice/reduce/reduce.hpp>

#include <memory>
#include <optional>
#include <utility>

namespace pnslice::detail {

/// A formula about a derived net, which is reduced for it first. The net must outlive this.
class reduced_subproblem final : public subproblem {
public:
  reduced_subproblem(problem& outer, const petri_net& net, formula f, const budget& meter)
      : net_(net), formula_(std::move(f)) {
    if (const auto effort = outer.options().reduction_effort) {
      limits bounds = meter.remaining();
      if (bounds.time)
        *bounds.time /= 2;
      small_ = reduce(net, formula_, std::move(bounds), {.effort = *effort});
    }
    if (!small_ || !small_->verdict)
      inner_ = outer.derive_on(small_ ? small_->net : net, {small_ ? small_->formula : formula_});
  }

  job_status run(std::uint64_t work) override {
    return inner_ ? inner_->run(work) : job_status::done;
  }

  [[nodiscard]] answer<verdict> result(std::size_t /*position*/) const override {
    answer<verdict> found = inner_ ? inner_->result() : decided_by(*small_, formula_);
    return found.known() && small_ ? lifted(std::move(found).value(), *small_, net_, formula_)
                                   : found;
  }

private:
  const petri_net& net_;
  formula formula_;
  std::optional<reduced_net> small_;
  std::unique_ptr<subproblem> inner_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/check/detail/jobs/reduced_subproblem.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Apart, the operands of a Boolean operator can each get the best technique. The cheap ones go
/// first, a few at a time.
class operands_job final : public job {
public:
  operands_job(problem& asked, formula f, budget& meter) : asked_(asked), meter_(meter) {
    for (; f.kind() == formula::op::negation ||
           (is_quantifier(f.kind()) && is_about_a_marking(f.operand()));
         f = formula(f.operand()))
      negated_ = negated_ != (f.kind() == formula::op::negation);
    decisive_ = f.kind() != formula::op::conjunction;
    operands_ = is_quantifier(f.kind()) ? std::vector{f} : f.operands();
    std::ranges::stable_sort(operands_, {}, fragment_of);
  }

  job_status run(std::uint64_t work) override {
    while (active_.size() < most_active && next_ < operands_.size())
      active_.push_back(
          operands_.size() == 1 || asked_.source() != nullptr
              ? asked_.derive(operands_[next_++])
              : std::make_unique<staged_subproblem>(asked_, operands_[next_++], meter_));
    for (std::unique_ptr<subproblem>& part : active_) {
      if (part->run(work / active_.size()) != job_status::done)
        continue;
      const answer<verdict> found = std::exchange(part, nullptr)->result();
      if (!found.known())
        failure_ = found.failure();
      else if (std::get<bool>(found.value().value) == decisive_ || operands_.size() == 1)
        return settle(found.value());
    }
    std::erase(active_, nullptr);
    if (!active_.empty() || next_ < operands_.size())
      return job_status::working;
    if (failure_)
      throw search_stopped{*failure_};
    return settle({!decisive_, {}, "EXPLICIT"});
  }

private:
  static constexpr std::size_t most_active = 3;

  job_status settle(verdict found) {
    asked_.settle(0, negated_ ? negated(std::move(found)) : std::move(found));
    return job_status::done;
  }

  problem& asked_;
  budget& meter_;
  bool negated_ = false;
  bool decisive_;
  std::vector<formula> operands_;
  std::size_t next_ = 0;
  std::vector<std::unique_ptr<subproblem>> active_;
  std::optional<unknown> failure_;
};

} // namespace pnslice::detail

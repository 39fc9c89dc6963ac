// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/census.hpp>
#include <pnslice/check/detail/reduced_subproblem.hpp>
#include <pnslice/core/detail/hash_index.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Apart, the operands of a Boolean operator can each get the best technique. The cheap ones go
/// first, a few at a time.
class operands_job final : public job {
public:
  operands_job(problem& asked, formula f, const budget& meter) : asked_(asked), meter_(meter) {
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
      active_.push_back(operands_.size() == 1 ? asked_.derive(operands_[next_++])
                                              : std::make_unique<staged_subproblem>(
                                                    asked_, operands_[next_++], meter_));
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
  const budget& meter_;
  bool negated_ = false;
  bool decisive_;
  std::vector<formula> operands_;
  std::size_t next_ = 0;
  std::vector<std::unique_ptr<subproblem>> active_;
  std::optional<unknown> failure_;
};

/// Asks again and again for a run to a transition that has not been seen yet.
class unseen_transitions_job final : public job {
public:
  unseen_transitions_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter), seen_(asked.shared<census>()) {}

  job_status run(std::uint64_t work) override {
    for (const std::uint64_t end = meter_.work() + work; meter_.work() < end;) {
      if (!search_) {
        meter_.spend(16 * (compact(asked_).guards.item_count() + 1));
        search_ = asked_.derive(formula::reachable(seen_.open_goal()));
      }
      if (search_->run(work) != job_status::done)
        break;
      const answer<verdict> found = std::exchange(search_, nullptr)->result();
      if (!found.known())
        throw search_stopped{found.failure()};
      if (!std::get<bool>(found.value().value))
        return seen_.conclude(
            found.value().techniques == "STATE_EQUATION" ? "EXPLICIT STATE_EQUATION" : "EXPLICIT");
      if (!found.value().witness) // It does not say which transition it is.
        return job_status::done;
      follow(*found.value().witness);
    }
    return job_status::working;
  }

private:
  /// Notes what a witness passes, and then walks on, since rare transitions come in groups.
  void follow(const firing_sequence& witness) {
    constexpr std::uint64_t further_steps = 2000;
    cursor here(compact(asked_), meter_);
    for (const transition_id t : witness) {
      seen_.note(here, meter_);
      here.fire(index(t));
    }
    for (std::uint64_t step = 0;
         seen_.note(here, meter_) && step < further_steps && !here.enabled().empty(); ++step)
      here.fire(here.enabled()[scramble(++steps_taken_) % here.enabled().size()]);
  }

  problem& asked_;
  budget& meter_;
  census& seen_;
  std::unique_ptr<subproblem> search_;
  std::uint64_t steps_taken_ = 0;
};

/// A deadlock or a dead transition refutes liveness. The second is looked for only if the whole
/// graph is out of reach, since that would show it too.
class liveness_refutation_job final : public job {
public:
  liveness_refutation_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter), deadlock_(asked.derive(examination::reachability_deadlock)) {}

  job_status run(std::uint64_t work) override {
    const bool is_unbounded = asked_.shared<token_sightings>().is_unbounded;
    if (spent_on_deadlock_ > work_for_a_deadlock && is_unbounded)
      deadlock_.reset();
    const std::uint64_t start = meter_.work();
    if (refutes(deadlock_, spent_on_deadlock_ > work_for_a_deadlock ? work / 4 : work, true))
      return job_status::done;
    spent_on_deadlock_ += meter_.work() - start;

    if (!asked_.has_job("search") && !std::exchange(has_asked_for_all_, true))
      all_fire_ = asked_.derive(examination::quasi_liveness);
    if (refutes(all_fire_, work, false))
      return job_status::done;
    if (deadlock_ || all_fire_)
      return job_status::working;
    if (is_unbounded && has_asked_for_all_)
      throw search_stopped{{unknown::cause::unsupported,
                            "the net is unbounded, and coverability cannot show that it is live"}};
    return has_asked_for_all_ ? job_status::done : job_status::waiting;
  }

private:
  static constexpr std::uint64_t work_for_a_deadlock = 20'000'000;

  bool refutes(std::unique_ptr<subproblem>& part, std::uint64_t work, bool by_answer) {
    if (!part || part->run(work) != job_status::done)
      return false;
    answer<verdict> found = std::exchange(part, nullptr)->result();
    if (!found.known() || std::get<bool>(found.value().value) != by_answer)
      return false;
    asked_.settle(0, by_answer ? negated(std::move(found).value()) : std::move(found).value());
    return true;
  }

  problem& asked_;
  budget& meter_;
  std::unique_ptr<subproblem> deadlock_;
  std::unique_ptr<subproblem> all_fire_;
  std::uint64_t spent_on_deadlock_ = 0;
  bool has_asked_for_all_ = false;
};

/// Derives smaller questions for the other techniques. Every portfolio has it.
struct splitting {
  static constexpr std::string_view name = "splitting";
  static constexpr bool takes_colours = true;

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    if (asked.coloured() == nullptr && census::applies(asked))
      return std::make_unique<unseen_transitions_job>(asked, meter);
    if (asked.coloured() == nullptr && asks_only(asked, examination::liveness) &&
        asked.net().transition_count() != 0)
      return std::make_unique<liveness_refutation_job>(asked, meter);
    const auto* const f = asked.only<formula>();
    return f != nullptr && is_boolean_combination(*f)
               ? std::make_unique<operands_job>(asked, *f, meter)
               : nullptr;
  }
};

} // namespace pnslice::detail

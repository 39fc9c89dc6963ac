// SPDX-License-Identifier: BSL-1.0
#pragma once

// CTL, LTL, EARLIEST and LATEST in a model with features.
#include <pnslice/check/detail/features/goal_jobs.hpp>
#include <pnslice/explore/detail/temporal/ctl_evaluator.hpp>
#include <pnslice/explore/detail/temporal/product_search.hpp>
#include <pnslice/logic/detail/tableau.hpp>
#include <pnslice/timed/detail/sources.hpp>

#include <memory>
#include <optional>
#include <utility>

namespace pnslice::detail {

class ruled_ctl_job final : public ruled_job {
public:
  ruled_ctl_job(problem& asked, ruled_task& task, budget& meter)
      : ruled_job(asked, task, meter), states_(task.whole, meter),
        seen_(states_, asked.net(), *asked.only<formula>()),
        evaluator_(seen_, seen_.observed(), false, meter) {}

private:
  bool advance(std::uint64_t work) override {
    const std::optional<bool> holds = evaluator_.run(work);
    if (holds)
      asked_.settle(0, {*holds, {}, "EXPLICIT"});
    return holds.has_value();
  }

  marking_source states_;
  observed_source seen_;
  ctl_evaluator<ruled_graph> evaluator_;
};

class ruled_ltl_job final : public ruled_job {
public:
  ruled_ltl_job(problem& asked, ruled_task& task, const run_goal& goal, budget& meter)
      : ruled_job(asked, task, meter), holds_if_found_(goal.holds_if_found),
        source_(task.whole, meter), seen_(*source_.states, asked.net(), goal.wanted),
        wanted_(seen_.observed()), translation_(wanted_, meter),
        atoms_(seen_.net(), wanted_, meter), graph_(seen_, seen_.observed(), false, meter) {}

private:
  bool advance(std::uint64_t work) override {
    if (!search_) {
      std::optional<buchi> automaton = translation_.run(work);
      if (!automaton)
        return false;
      search_.emplace(graph_, atoms_, std::move(*automaton), asked_.options().witnesses, meter_);
    }
    std::optional<pnslice::run> found = search_->run(work);
    if (!found && !search_->is_exhausted())
      return false;
    verdict result{found.has_value() == holds_if_found_, {}, source_.words};
    if (found)
      result = with_real_run(std::move(result), *found, formula(true));
    asked_.settle(0, std::move(result));
    return true;
  }

  bool holds_if_found_;
  faithful_source source_;
  observed_source seen_;
  path_formula wanted_;
  tableau translation_;
  letter_reader atoms_;
  lazy_graph<ruled_graph> graph_;
  std::optional<product_search<ruled_graph>> search_;
};

/// A job that first asks whether a condition can hold all along some run.
class staying_job : public ruled_job {
protected:
  staying_job(problem& asked, ruled_task& task, const formula& condition, bool may_idle,
              budget& meter)
      : ruled_job(asked, task, meter), condition_(condition) {
    require_exact(task.whole);
    if (mentions(condition, formula::op::fireable))
      throw input_error("with time, FIREABLE can be asked only in a goal");
    const formula with_deadlocks = condition || formula::deadlock();
    graph_ = make_zones(&with_deadlocks, zone_graph::joining::equivalent);
    search_.emplace(*graph_, condition, may_idle, meter);
  }

  /// Requires that the search has found a run.
  [[nodiscard]] verdict shown(verdict::value_type value) const {
    pnslice::run steps = search_->found().value();
    if (!search_->ends_dead() && !task_.whole.has_ages() &&
        steps.cycle_start == steps.transitions.size())
      steps.cycle_start.reset(); // Only in a timed-arc net is waiting for ever a run.
    return with_real_run({std::move(value), {}, "EXPLICIT ZONES"}, steps,
                         search_->ends_dead() ? formula::deadlock() : condition_);
  }

  formula condition_;
  std::unique_ptr<zone_graph> graph_;
  std::optional<staying_search> search_;
};

/// EG and AF.
class lasting_job final : public staying_job {
public:
  lasting_job(problem& asked, ruled_task& task, const formula& condition, bool holds_if_found,
              budget& meter)
      : staying_job(asked, task, condition, task.whole.has_ages(), meter),
        holds_if_found_(holds_if_found) {}

private:
  bool advance(std::uint64_t work) override {
    if (!search_->run(work))
      return false;
    if (!search_->found())
      note_exhausted(*graph_);
    asked_.settle(0, search_->found() ? shown(holds_if_found_)
                                      : verdict{!holds_if_found_, {}, "EXPLICIT ZONES"});
    return true;
  }

  bool holds_if_found_;
};

/// The time that a bound stands for, which is on its negative if `sign` is.
[[nodiscard]] inline verdict time_at(time_bound limit, int sign, const time_rule& times,
                                     std::string words) {
  wide_int ticks = 0;
  if (__builtin_mul_overflow(wide_int{sign} * (limit >> 1), times.unit.ticks(), &ticks))
    throw limit_error("a time is too large to be counted exactly");
  verdict found{exact_time::from_ticks(ticks), {}, std::move(words)};
  if (ticks % exact_time::ticks_per_unit == 0)
    found.value = ticks / exact_time::ticks_per_unit;
  if ((limit & 1) == 0)
    found.warning = fmt::format("runs come as close to the time {} as one likes, but none meets it",
                                exact_time::from_ticks(ticks).text());
  return found;
}

class latest_job final : public staying_job {
public:
  latest_job(problem& asked, ruled_task& task, const formula& goal, budget& meter)
      : staying_job(asked, task, !goal, true, meter), goal_(goal) {
    if (task.whole.has_ages() && speaks_of_steps(goal))
      throw input_error("in a timed-arc net, LATEST can be asked only about tokens");
  }

private:
  bool advance(std::uint64_t work) override {
    if (search_ && !search_->run(work))
      return false;
    if (search_ && search_->found()) {
      asked_.settle(0, shown(unbounded{}));
      return true;
    }
    if (search_) {
      search_.reset();
      graph_ = make_zones(&goal_, zone_graph::joining::into_any, zone_detail::watch::latest);
      latest_.emplace(*graph_, goal_, meter_);
    }
    if (!latest_->run(work))
      return false;
    note_exhausted(*graph_);
    if (graph_->was_cut())
      throw input_error("LATEST is about all runs, and the bound on tokens cuts some short");
    asked_.settle(0, time_at(latest_->latest(), 1, task_.whole.times, "EXPLICIT ZONES"));
    return true;
  }

  formula goal_;
  std::optional<latest_search> latest_;
};

class earliest_job final : public ruled_job {
public:
  earliest_job(problem& asked, ruled_task& task, const formula& goal, budget& meter)
      : ruled_job(asked, task, meter), goal_(goal),
        graph_(make_zones(&goal, zone_graph::joining::into_any, zone_detail::watch::earliest)),
        search_(*graph_, goal, true, meter) {
    require_timed_condition(goal, task.whole);
    if (mentions(goal, formula::op::fireable))
      throw input_error("EARLIEST cannot be asked about FIREABLE");
  }

private:
  bool advance(std::uint64_t work) override {
    if (!search_.run(work))
      return false;
    note_exhausted(*graph_);
    const std::string words = words_for("EXPLICIT ZONES");
    if (const std::optional<firing_sequence> found = search_.found()) {
      require_exact(task_.whole);
      asked_.settle(0, with_real_run(time_at(search_.soonest(), -1, task_.whole.times, words),
                                     {*found}, goal_));
    } else {
      asked_.settle(0, {unbounded{}, {}, words});
    }
    return true;
  }

  formula goal_;
  std::unique_ptr<zone_graph> graph_;
  zone_goal_search search_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

// The techniques for the features that a `firing_rule` knows. Only the check of a model adds them.
#include <pnslice/check/detail/features/soundness_job.hpp>
#include <pnslice/check/detail/features/survey_jobs.hpp>
#include <pnslice/check/detail/features/temporal_jobs.hpp>
#include <pnslice/check/detail/splitting/operands.hpp>
#include <pnslice/logic/detail/linear_time.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <string_view>

namespace pnslice::detail {

struct bare_net_proofs {
  static constexpr std::string_view name = "bare_net";
  static constexpr feature_set handles = features_with_a_rule;

  ruled_task* task;

  [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& meter) const {
    const formula* wanted = asked.goal() != nullptr ? asked.goal() : only_bound(asked);
    if (const auto* const f = asked.only<formula>();
        f != nullptr && f->kind() == formula::op::earliest)
      wanted = &f->operand();
    if (asked.features().empty() || !task->is_within_bare_net || wanted == nullptr ||
        !carries_to_bare_net(*wanted))
      return nullptr;
    return std::make_unique<bare_net_job>(asked, *task, *wanted, meter);
  }
};

struct feature_walks {
  static constexpr std::string_view name = "feature_walks";
  static constexpr feature_set handles = features_with_a_rule;

  ruled_task* task;

  [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& meter) const {
    if (asked.features().empty() || asked.goal() == nullptr || !asked.options().random_walks ||
        task->wants_shortest || task->most_tokens || !task->whole.times.doubt.empty())
      return nullptr;
    return stopping_on_errors(
        [&] { return std::make_unique<ruled_walk_job>(asked, *task, meter); });
  }
};

struct feature_ticks {
  static constexpr std::string_view name = "feature_ticks";
  static constexpr feature_set handles = features_with_a_rule;

  ruled_task* task;

  [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& meter) const {
    if (asked.features().empty() || asked.goal() == nullptr || speaks_of_steps(*asked.goal()) ||
        task->wants_shortest || !tick_graph::fits(task->searched))
      return nullptr;
    return std::make_unique<tick_goal_job>(asked, *task, meter);
  }
};

struct feature_search {
  static constexpr std::string_view name = "feature_search";
  static constexpr feature_set handles = features_with_a_rule;

  ruled_task* task;

  [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& meter) const {
    if (asked.features().empty())
      return nullptr;
    return stopping_on_errors([&] {
      if (asked.goal() != nullptr)
        return for_goal(asked, meter);
      const auto* const f = asked.only<formula>();
      return f != nullptr ? for_formula(asked, *f, meter) : for_whole_net(asked, meter);
    });
  }

private:
  std::unique_ptr<job> for_goal(problem& asked, budget& meter) const {
    if (!speaks_of_steps(*asked.goal()) &&
        holds_in(asked.net(), task->whole.steps.start(), *asked.goal())) {
      asked.settle_goal({true, firing_sequence(), "INITIAL_STATE"});
      return nullptr;
    }
    if (task->needs_zones())
      return std::make_unique<zone_goal_job>(asked, *task, meter);
    return std::make_unique<marking_goal_job>(asked, *task, meter);
  }

  std::unique_ptr<job> for_formula(problem& asked, const formula& f, budget& meter) const {
    if (fragment_of(f) == fragment::state) {
      if (speaks_of_steps(f) && !task->whole.times.doubt.empty())
        require_exact(task->whole);
      const rule_player player(task->whole, meter);
      asked.settle(0, {player.holds(player.start(), f), {}, "INITIAL_STATE"});
      return nullptr;
    }
    if (f.kind() == formula::op::maximum)
      return std::make_unique<ruled_bound_job>(asked, *task, meter);
    if (f.kind() == formula::op::earliest)
      return std::make_unique<earliest_job>(asked, *task, f.operand(), meter);
    if (f.kind() == formula::op::latest)
      return std::make_unique<latest_job>(asked, *task, f.operand(), meter);
    if (is_boolean_combination(f))
      return std::make_unique<operands_job>(asked, f, meter);
    if (const std::optional<run_goal> goal = run_goal_in_any_logic(f))
      return for_runs(asked, *goal, meter);
    if (fragment_of(f) == fragment::beyond_ctl)
      return nullptr;
    if (task->needs_zones())
      throw input_error("with time or a bound on tokens, nested CTL is answered only where it says "
                        "the same as LTL");
    return std::make_unique<ruled_ctl_job>(asked, *task, meter);
  }

  std::unique_ptr<job> for_runs(problem& asked, const run_goal& goal, budget& meter) const {
    if (task->whole.has_ages() || task->most_tokens) {
      const std::optional<formula> condition = lasting_condition_of(goal.wanted);
      if (!condition)
        throw input_error("with aging tokens or a bound on tokens, only EF, AG, EG and AF of a "
                          "condition are answered");
      return std::make_unique<lasting_job>(asked, *task, *condition, goal.holds_if_found, meter);
    }
    if (task->whole.times.is_timed() && mentions(goal.wanted, formula::op::fireable))
      throw input_error("with time, FIREABLE can be asked only in a goal");
    return std::make_unique<ruled_ltl_job>(asked, *task, goal, meter);
  }

  std::unique_ptr<job> for_whole_net(problem& asked, budget& meter) const {
    if (is_state_space_figure(asked.questions()[0]))
      return std::make_unique<ruled_counting_job>(asked, *task, meter);
    if (asks_only(asked, examination::stable_marking))
      return std::make_unique<stable_place_job>(asked, *task, meter);
    if (census::applies(asked))
      return std::make_unique<ruled_census_job>(asked, *task, meter);
    if (task->needs_zones() && std::ranges::any_of(asked.questions(), timed_peak_job::answers))
      return std::make_unique<timed_peak_job>(asked, *task, meter);
    if (task->needs_zones())
      throw input_error(std::string(not_with_zones));
    if (asks_only(asked, net_property::sound)) {
      const std::optional<workflow_net> ends = workflow_net::of(asked);
      return ends ? std::make_unique<ruled_soundness_job>(asked, *task, *ends, meter) : nullptr;
    }
    if (!is_behavioural(asked.questions()[0]) && !asks_only(asked, examination::liveness))
      throw input_error("this is defined only for arcs with fixed weights");
    return std::make_unique<ruled_behaviour_job>(asked, *task, meter);
  }
};

} // namespace pnslice::detail

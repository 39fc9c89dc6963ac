// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/explore/detail/goal/parikh_replay.hpp>
#include <pnslice/linear/detail/refinements.hpp>
#include <pnslice/logic/condition.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Decides goals by the state equation, and by firing its solutions. Its case distinctions are
/// recursive, so a try that runs out of work starts anew; the solver keeps its basis and its
/// lemmas.
class equation_checker {
public:
  equation_checker(problem& asked, budget& meter)
      : asked_(asked), net_(asked.net()), allowance_{meter}, is_safe_(net_.place_count()) {}

  /// Starts a try. False if the work does not cover setting up.
  [[nodiscard]] bool allow(std::uint64_t work) {
    allowance_.left = work;
    if (equation_ && equation_->solver().is_broken()) // Another goal may get by with less.
      equation_.reset();
    if (!equation_) {
      if (auto made = metered_equation::of(net_, allowance_))
        equation_.emplace(std::move(*made));
      for (const place_id p : places(net_))
        if (equation_ && is_safe_[index(p)])
          note_safe(p);
    }
    return equation_.has_value();
  }

  [[nodiscard]] std::uint64_t work_left() const noexcept { return allowance_.left; }

  /// By the equation and traps alone.
  [[nodiscard]] bool excludes(const formula& goal) {
    equation_->use_traps();
    return equation_->excludes(equation_->compile(goal));
  }

  /// Whether the equation alone keeps the place below two tokens. The invariant that shows it often
  /// does so for many.
  bool shows_safe(place_id p) {
    if (is_safe_[index(p)] || net_.initial_tokens(p) > 1)
      return is_safe_[index(p)];
    std::optional<place_invariant> reason;
    equation_->use_traps(false);
    equation_->watch_conflicts(
        [&](const sparse_row& conflict) { reason = place_invariant::from(net_, conflict); });
    if (equation_->excludes(equation_->tokens_on(p, 2, std::nullopt)))
      note_safe(p);
    equation_->watch_conflicts({});
    if (reason && std::ranges::all_of(reason->terms, [](term each) { return each.factor > 0; }))
      for (const term& each : reason->terms)
        if (reason->initially < wide_int{2} * each.factor)
          note_safe(each.place);
    return is_safe_[index(p)];
  }

  /// Whether the goal can be reached, if it finds out.
  [[nodiscard]] std::optional<verdict> decide(const formula& goal) {
    constexpr std::size_t large_goal = 100;
    const predicate wanted(compact(asked_), goal);
    if (holds_in(net_, initial_marking(net_), goal))
      return verdict{true, firing_sequence{}, "INITIAL_STATE"};
    allowance_.spend(net_.place_count() + net_.transition_count());
    if (goal.size() > large_goal || mentions(goal, formula::op::deadlock))
      find_safe_places();
    equation_->use_traps();
    const constraint compiled = equation_->compile(goal);
    search first{wanted, most_other_solutions};
    bool is_excluded = is_excluded_in(first, compiled) && !first.may_have_lost_runs;
    search second{wanted, 0};
    if (!is_excluded && !first.has_reached && equation_->is_usable())
      is_excluded = no_step_enters(goal, compiled, second);
    if (first.has_reached || second.has_reached)
      return verdict{true, replay_->run(), "STATE_EQUATION PARIKH_WALK"};
    return is_excluded ? std::optional(verdict{false, {}, "STATE_EQUATION"}) : std::nullopt;
  }

private:
  static constexpr unsigned most_other_solutions = 16;

  struct search {
    const predicate& goal;
    unsigned other_solutions;
    bool may_have_lost_runs = false;
    bool has_reached = false;
    /// Splitting on fractions may never end.
    unsigned splits = 300;
  };

  void note_safe(place_id p) {
    is_safe_[index(p)] = true;
    static_cast<void>(equation_->assume(equation_->tokens_on(p, std::nullopt, 1)));
  }

  /// They turn choices into sums.
  void find_safe_places() {
    constexpr std::size_t most_failures = 32;
    for (; next_place_ < net_.place_count() && failures_ < most_failures; ++next_place_) {
      const bool is_shown = shows_safe(to_id<place_id>(next_place_));
      if (!equation_->is_usable())
        return;
      failures_ = is_shown ? 0 : failures_ + 1;
    }
  }

  bool is_excluded_in(search& state, const constraint& wanted) {
    return equation_->excludes(wanted, [&] { return refine(state); });
  }

  std::optional<refinement> refine(search& state) {
    if (effects_.empty())
      effects_ = effects_by_place(net_);
    if (auto more = needs_a_first_token(*equation_))
      return more;
    if (auto more = needs_what_it_reads(*equation_, effects_))
      return more;
    if (auto more = needs_whole_numbers(*equation_); more && state.splits != 0) {
      --state.splits;
      return more;
    }
    if ((state.has_reached = can_be_fired(state.goal)) || state.other_solutions == 0)
      return std::nullopt;
    --state.other_solutions;
    state.may_have_lost_runs = true;
    return needs_another_solution(*equation_, effects_, replay_->stuck_at(), replay_->unfired());
  }

  bool can_be_fired(const predicate& goal) {
    constexpr std::size_t work_per_step = 64;
    if (!replay_)
      replay_.emplace(compact(asked_), asked_.options().seed, allowance_.meter);
    std::vector<token_count> counts;
    for (const transition_id t : transitions(net_))
      counts.push_back(static_cast<token_count>(std::clamp<wide_int>(
          equation_->solver().floor_of(index(t)) + (equation_->solver().is_whole(index(t)) ? 0 : 1),
          0, simplex::endless)));
    const std::uint64_t start = allowance_.meter.work();
    const bool is_reached = replay_->reaches(goal, counts, 64 + allowance_.left / work_per_step);
    allowance_.left -= std::min(allowance_.left, allowance_.meter.work() - start);
    return is_reached;
  }

  /// The goal does not hold at the start, so some step is the first to lead into it.
  bool no_step_enters(const formula& goal, const constraint& compiled, search& state) {
    const metered_equation::scope trial(*equation_);
    if (!equation_->assume(compiled))
      return true;
    return std::ranges::all_of(transitions(net_), [&](transition_id t) {
      if (!state.goal.sees(index(t)))
        return true;
      constraint last_step{
          constraint::shape::all,
          {metered_equation::has_fired(t), equation_->compile(before(t, goal), true)}};
      net_.for_each_output(t, [&](place_id p, token_count weight) {
        last_step.parts.push_back(equation_->tokens_on(p, weight, std::nullopt));
      });
      return equation_->is_usable() && is_excluded_in(state, last_step);
    });
  }

  /// That the condition held before `t` fired.
  [[nodiscard]] formula before(transition_id t, const formula& condition) {
    const auto changes = compact(asked_).changes[index(t)];
    allowance_.spend(16 * condition.size());
    return map_atoms(condition, [&](const formula& atom) {
      if (atom.kind() != formula::op::compare)
        return atom.kind() == formula::op::deadlock ? formula(false) : atom;
      wide_int gain = 0;
      for (const compact_net::change& change : changes)
        if (const auto at =
                std::ranges::lower_bound(atom.terms(), place_id{change.place}, {}, &term::place);
            at != atom.terms().end() && index(at->place) == change.place)
          gain += at->factor * change.signed_amount();
      return gain == 0 ? atom : formula::compare(atom.terms(), atom.how(), atom.constant() + gain);
    });
  }

  problem& asked_;
  const petri_net& net_;
  allowance allowance_;
  std::optional<metered_equation> equation_;
  std::vector<sparse_row> effects_;
  std::optional<parikh_replay> replay_;
  std::vector<bool> is_safe_;
  std::size_t next_place_ = 0;
  std::size_t failures_ = 0;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/linear/detail/marked_trap.hpp>
#include <pnslice/linear/detail/simplex.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A condition in terms of the solver: all of `parts`, any of them, or a variable in a range.
struct constraint {
  enum class shape { all, any, range };
  shape kind = shape::all;
  std::vector<constraint> parts{};
  simplex::variable variable = 0;
  wide_int least = 0;
  wide_int most = 0;

  /// `offset + v` is in the range. An end that the solver cannot hold is left open.
  [[nodiscard]] static constraint range(simplex::variable v, wide_int offset,
                                        std::optional<wide_int> least,
                                        std::optional<wide_int> most) {
    const auto shifted = [&](std::optional<wide_int> end, wide_int open) {
      return end && *end - offset > -simplex::endless && *end - offset < simplex::endless
                 ? *end - offset
                 : open;
    };
    return {
        shape::range, {}, v, shifted(least, -simplex::endless), shifted(most, simplex::endless)};
  }
};

/// Something that the present solution fails.
struct refinement {
  constraint wanted;
  /// It is true of every run, and worth keeping. Otherwise it must be a choice of cases.
  bool is_lemma = true;
};

/// Nothing accepts the solution.
using refiner = std::function<std::optional<refinement>()>;

/// Decides constraints on whole numbers as far as the simplex and case distinctions can.
template <work_allowance Meter>
class case_search {
public:
  /// Withdraws, at its end, what was assumed during its life.
  class scope {
  public:
    explicit scope(case_search& search)
        : search_(search), bounds_(search.solver_.mark()), choices_(search.choices_.size()) {}
    scope(const scope&) = delete;
    scope& operator=(const scope&) = delete;
    ~scope() {
      search_.solver_.relax(bounds_);
      search_.choices_.resize(choices_);
    }

  private:
    case_search& search_;
    std::size_t bounds_;
    std::size_t choices_;
  };

  /// So many variables are at least 0, and the next ones are these sums of them.
  case_search(std::size_t count, const std::vector<sparse_row>& sums, Meter& meter)
      : meter_(meter), solver_(count) {
    for (const sparse_row& each : sums)
      solver_.add_sum(each);
    first_own_sum_ = static_cast<simplex::variable>(count + sums.size());
  }

  [[nodiscard]] const simplex& solver() const noexcept { return solver_; }
  [[nodiscard]] Meter& meter() const noexcept { return meter_; }

  [[nodiscard]] simplex::variable sum_of(const sparse_row& entries) {
    if (entries.size() == 1 && entries[0].factor == 1)
      return entries[0].of;
    const auto [known, is_new] = sums_.try_emplace(entries);
    if (is_new) {
      known->second = solver_.add_sum(entries);
      definitions_.push_back(&known->first);
    }
    return known->second;
  }

  /// False if that plainly contradicts what is assumed. A constraint with a choice in it must
  /// outlive the scope.
  [[nodiscard]] bool assume(const constraint& fact) {
    if (fact.kind == constraint::shape::range)
      return solver_.bound(fact.variable, fact.least, fact.most);
    if (fact.kind == constraint::shape::all)
      return std::ranges::all_of(fact.parts, [&](const constraint& each) { return assume(each); });
    choices_.push_back(&fact);
    return true;
  }

  /// Whether it is proved that nothing meets this, what is assumed, and the refinements.
  [[nodiscard]] bool excludes(const constraint& wanted, const refiner& refine) {
    const scope trial(*this);
    if (!assume(wanted))
      return true;
    if (depth_ == deepest)
      return false;
    ++depth_;
    const bool excluded = assumptions_are_excluded(refine);
    --depth_;
    return excluded;
  }

  /// Whether the last solution meets the constraint.
  [[nodiscard]] bool is_met(const constraint& wanted) const {
    return holds(wanted, [&](const constraint& range) {
      return solver_.is_within(range.variable, range.least, range.most);
    });
  }

  /// Whether it is worth asking more.
  [[nodiscard]] bool is_usable() const { return meter_.spend(1) && !solver_.is_broken(); }

  /// `note` gets each contradiction, as a sum of the constructor's variables that is always 0.
  void watch_conflicts(std::function<void(const sparse_row&)> note) { note_ = std::move(note); }

private:
  /// Keeps the recursion within any thread's stack.
  static constexpr std::size_t deepest = 400;

  template <class Test>
  [[nodiscard]] bool holds(const constraint& wanted, const Test& test) const {
    meter_.spend(1);
    if (wanted.kind == constraint::shape::range)
      return test(wanted);
    const bool decisive = wanted.kind == constraint::shape::any;
    for (const constraint& each : wanted.parts)
      if (holds(each, test) == decisive)
        return decisive;
    return !decisive;
  }

  /// Whether the bounds alone leave room for it.
  [[nodiscard]] bool is_open(const constraint& wanted) const {
    return holds(wanted, [&](const constraint& range) {
      return solver_.allows(range.variable, range.least, range.most);
    });
  }

  /// If each way of a choice fails only at one end of its variable's bounds, as in a safe net, one
  /// sum says the same. Nothing unless the solution fails that too.
  std::optional<constraint> as_one_sum(const constraint& choice) {
    sparse_row sum;
    wide_int if_all_fail = 0;
    double now = 0;
    for (const constraint& way : choice.parts) {
      if (way.kind != constraint::shape::range)
        return std::nullopt;
      const auto [least, most] = solver_.bounds(way.variable);
      const bool fails_at_most = way.least <= least && way.most + 1 == most;
      if (!fails_at_most && !(way.most >= most && way.least - 1 == least))
        return std::nullopt;
      if ((fails_at_most ? most : -least) == simplex::endless)
        return std::nullopt;
      sum.push_back({way.variable, fails_at_most ? 1 : -1});
      if_all_fail += fails_at_most ? most : -least;
      now += solver_.rough_value(way.variable) * (fails_at_most ? 1 : -1);
    }
    if (now < static_cast<double>(if_all_fail) - 0.99)
      return std::nullopt;
    constraint cut =
        constraint::range(sum_of(normalised(std::move(sum))), 0, std::nullopt, if_all_fail - 1);
    return is_met(cut) ? std::nullopt : std::optional(std::move(cut));
  }

  /// Of the choices that the solution fails, the one with the fewest ways left. One that is as good
  /// as a sum counts as having little more than one.
  [[nodiscard]] const constraint* tightest_unmet_choice(std::optional<constraint>& cut) {
    const constraint* tightest = nullptr;
    std::ptrdiff_t fewest = 0;
    for (const constraint* choice : choices_) {
      if (is_met(*choice))
        continue;
      const auto ways = std::ranges::count_if(
          choice->parts, [&](const constraint& each) { return is_open(each); });
      if (tightest == nullptr || ways < fewest) {
        tightest = choice;
        fewest = ways;
      }
      if (fewest == 0)
        break;
    }
    for (auto choice = choices_.begin(); fewest > 1 && !cut && choice != choices_.end(); ++choice)
      if (!is_met(**choice))
        cut = as_one_sum(**choice);
    return tightest;
  }

  void note_conflict() const {
    sparse_row given;
    for (sparse_row open = solver_.conflict(); !open.empty();) {
      const sparse_entry next = open.back();
      open.pop_back();
      if (next.of < first_own_sum_) {
        given.push_back(next);
        continue;
      }
      for (const sparse_entry& each : *definitions_[next.of - first_own_sum_]) {
        const wide_int factor = wide_int{each.factor} * next.factor;
        if (factor >= largest_effect || factor <= -largest_effect)
          return;
        open.push_back({each.of, static_cast<std::int64_t>(factor)});
      }
    }
    note_(normalised(std::move(given)));
  }

  simplex::outcome solve() {
    const simplex::outcome found = solver_.solve([&](std::uint64_t work) {
      if constexpr (requires { meter_.hold(solver_.bytes()); })
        meter_.hold(solver_.bytes());
      return meter_.spend(work);
    });
    if (found == simplex::outcome::infeasible && note_)
      note_conflict();
    return found;
  }

  bool assumptions_are_excluded(const refiner& refine) {
    for (;;) {
      if (const simplex::outcome found = solve(); found != simplex::outcome::feasible)
        return found == simplex::outcome::infeasible;
      const auto lemma =
          std::ranges::find_if(lemmas_, [&](const constraint& each) { return !is_met(each); });
      std::optional<constraint> cut;
      if (lemma != lemmas_.end() && lemma->kind == constraint::shape::range)
        cut = *lemma;
      else if (const constraint* choice = tightest_unmet_choice(cut); choice != nullptr && !cut)
        return excludes_each(choice->parts, refine);
      if (cut) {
        if (!assume(*cut))
          return true;
        continue;
      }
      if (lemma != lemmas_.end())
        return excludes_each(lemma->parts, refine);
      std::optional<refinement> more = refine ? refine() : std::nullopt;
      if (!more || is_met(more->wanted))
        return false;
      if (!more->is_lemma)
        return excludes_each(more->wanted.parts, refine);
      lemmas_.push_back(std::move(more->wanted));
    }
  }

  bool excludes_each(const std::vector<constraint>& ways, const refiner& refine) {
    for (const constraint& way : ways) {
      if (!excludes(way, refine))
        return false;
      // All variables are whole numbers, so the other ways lie at least one beyond this one.
      if (way.kind != constraint::shape::range ||
          (way.least == -simplex::endless) == (way.most == simplex::endless))
        continue;
      if (!assume(way.most == simplex::endless
                      ? constraint::range(way.variable, 0, std::nullopt, way.least - 1)
                      : constraint::range(way.variable, 0, way.most + 1, std::nullopt)))
        return true;
    }
    return true;
  }

  Meter& meter_;
  simplex solver_;
  simplex::variable first_own_sum_;
  std::map<sparse_row, simplex::variable> sums_;
  std::vector<const sparse_row*> definitions_;
  std::vector<const constraint*> choices_;
  /// Each is a range or a choice.
  std::deque<constraint> lemmas_;
  std::function<void(const sparse_row&)> note_;
  std::size_t depth_ = 0;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/verifier/condition.hpp>

#include <concepts>
#include <optional>
#include <set>
#include <variant>

namespace pnslice::detail {

/// Takes on each thing that evidence must show.
template <class Judge>
concept obligation_judge = requires(Judge& judge, const run& steps, const formula& goal,
                                    const formula& f, const evidence& given) {
  judge.reaches(steps, goal);
  judge.shows(steps, f, true);
  judge.excludes(goal, *given.proof);
  judge.excludes(goal, *given.listed);
};

/// Says what it takes for evidence to show a verdict. Where a part is missing, it throws
/// flawed_evidence.
template <obligation_judge Judge>
class obligations {
public:
  explicit obligations(Judge& judge) : judge_(judge) {}

  void of(const formula& f, const std::variant<bool, wide_int>& value, const evidence& given) {
    const wide_int* const bound = std::get_if<wide_int>(&value);
    if ((bound != nullptr) != (f.kind() == op::maximum))
      throw flawed_evidence("the verdict is not of the formula's kind");
    if (bound == nullptr)
      return of_truth(f, std::get<bool>(value), given);
    reaches(formula::compare(f.terms(), comparison::at_least, *bound - f.constant()), given);
    excludes(formula::compare(f.terms(), comparison::greater, *bound - f.constant()), given);
  }

private:
  using op = formula::op;

  void of_truth(const formula& f, bool value, const evidence& given) {
    if (fragment_of(f) == fragment::state)
      return judge_.reaches(run(), value ? f : !f);
    if (const std::optional<reachability_goal> wanted = goal_in_any_logic(f))
      return wanted->holds_if_reached == value ? reaches(wanted->goal, given)
                                               : excludes(wanted->goal, given);
    if (given.steps)
      return judge_.shows(*given.steps, f, value);
    // In LTL, a negation and OR are about each run, and not about their operands' verdicts.
    const bool is_ctl = fragment_of(f) <= fragment::ctl;
    if (is_ctl && f.kind() == op::negation)
      return of_truth(f.operand(), !value, given);
    if (!is_ctl || (f.kind() != op::conjunction && f.kind() != op::disjunction))
      throw flawed_evidence("only a run can show the verdict of this formula");
    std::set<std::size_t> shown;
    for (const evidence& part : given.parts) {
      if (part.operand >= f.operands().size() || !shown.insert(part.operand).second)
        throw flawed_evidence("a part fits no operand of the formula");
      of_truth(f.operand(part.operand), value, part);
    }
    if (shown.size() < ((f.kind() == op::conjunction) == value ? f.operands().size() : 1))
      throw flawed_evidence("an operand of the formula has no evidence");
  }

  void reaches(const formula& goal, const evidence& given) {
    if (!given.steps)
      throw flawed_evidence("this verdict needs a run");
    judge_.reaches(*given.steps, goal);
  }

  void excludes(const formula& goal, const evidence& given) {
    if (given.proof)
      judge_.excludes(goal, *given.proof);
    else if (given.listed)
      judge_.excludes(goal, *given.listed);
    else
      throw flawed_evidence("this verdict needs a proof");
  }

  Judge& judge_;
};

} // namespace pnslice::detail

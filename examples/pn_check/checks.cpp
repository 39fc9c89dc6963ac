// SPDX-License-Identifier: BSL-1.0
#include "pn_check/checks.hpp"

#include "common/examinations.hpp"
#include "common/signals.hpp"
#include "pn_check/report.hpp"

#include <pnslice/check/detail/run_room.hpp>
#include <pnslice/check/global_properties.hpp>
#include <pnslice/check/portfolio.hpp>
#include <pnslice/check/with_run.hpp>
#include <pnslice/core/budget.hpp>
#include <pnslice/workflow/check_reduced.hpp>

#include <cstddef>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pn_check {
namespace {

using pnslice::answer;
using pnslice::examination;
using pnslice::formula;
using pnslice::unknown;
using pnslice::verdict;

std::vector<std::string> warnings_about_run(std::string_view id, const formula& f,
                                            const verdict& found) {
  using pnslice::fragment;
  // Of a Boolean combination, the operand that decides it may be one that has no run.
  const bool is_combination = fragment_of(f) <= fragment::ctl && f.operands().size() > 1;
  if (found.missing_run &&
      !(is_combination && found.missing_run->why == unknown::cause::unsupported))
    return {fmt::format("{}: no witness: {}", id, found.missing_run->reason)};
  if (found.witness && fragment_of(f) == fragment::beyond_ctl && !found.cycle)
    return {
        fmt::format("{}: no cycle was found; the witness is the start of a run that shows it", id)};
  return {};
}

/// A limit costs the run, and not the verdict.
template <class Net>
answer<verdict> with_shortest_run_or_none(const Net& net, const formula& f, verdict found,
                                          const pnslice::limits& bounds) {
  answer<verdict> shown =
      with_shortest_run(net, f, pnslice::detail::affordable_copy(found), bounds);
  if (shown.known() || shown.failure().why == unknown::cause::unsupported ||
      shown.failure().why == unknown::cause::disagreement)
    return shown;
  found.missing_run = shown.failure();
  return pnslice::detail::without_runs(std::move(found));
}

/// The questions of one command line.
class examiner {
public:
  explicit examiner(const request& asked)
      : asked_(asked), checkers_(with_settings(asked.checkers)), tool_(checkers_.make()),
        input_(asked.source.read_any()), out_(asked, input_, cost_) {
    if (input_.coloured)
      tool_ = checkers_.make_for(*input_.coloured);
  }

  void check_formulas() {
    const pnslice::formula_set set =
        asked_.formulas.read_set(net(), asked_.source.limits(), input_.colours());
    out_.keep_warnings();
    std::vector<std::size_t> positions(set.formulas.size() + set.unsettled.size());
    std::iota(positions.begin(), positions.end(), 0);
    for (std::size_t i = 0; i < set.unsettled.size(); ++i) {
      out_.add("FORMULA", {set.unsettled[i].position, set.unsettled[i].id,
                           unknown{unknown::cause::unsupported, set.warnings[i]}});
      std::erase(positions, set.unsettled[i].position);
    }
    const cli::interruptible watched(asked_.limits.limits());
    if (set.formulas.size() > 1 && checkers_.is_builtin_alone())
      check_together(set.formulas, positions, watched.limits());
    else
      for (std::size_t i = 0; i < set.formulas.size(); ++i)
        check(positions[i], set.formulas[i], watched.limits());
    out_.finish();
  }

  void examine(const std::vector<cli::named_examination>& parts) {
    out_.keep_warnings();
    const cli::interruptible watched(asked_.limits.limits());
    const examination first = parts[0].question;
    if (first == examination::reachability_deadlock
            ? asked_.reduce || asked_.shortest
            : first == examination::one_safe && asked_.shortest) {
      check(0, {std::string(parts[0].name), formula_for(net(), first)}, watched.limits());
      return out_.finish();
    }
    const pnslice::budget clock(watched.limits());
    const auto answers = tool_.check_all(net(), cli::without_names(parts), watched.limits());
    // The contest has one line for a state space that could not be computed.
    for (std::size_t i = 0; i < (answers[0].known() ? answers.size() : 1); ++i) {
      outcome result{i, parts[i].name, answers[i]};
      if (asked_.shortest && answers[i].known() && answers[i].value().witness)
        result.found = unknown{unknown::cause::unsupported,
                               "a shortest run is found only for a goal, and not for this"};
      add_reasons(result, parts[i].question, clock.remaining());
      out_.add(parts.size() > 1 ? "STATE_SPACE" : "FORMULA", std::move(result));
    }
    out_.print_statistics(*asked_.examination);
    out_.finish();
  }

private:
  [[nodiscard]] const pnslice::petri_net& net() const noexcept { return input_.file.net; }

  cli::checker_options with_settings(cli::checker_options checkers) {
    checkers.on_statistics = [this](const pnslice::search_statistics& latest) { cost_ = latest; };
    checkers.search.reduction_effort = asked_.reduce ? std::optional(asked_.effort) : std::nullopt;
    checkers.search.witnesses = asked_.witness || asked_.explain;
    return checkers;
  }

  void check_together(const std::vector<pnslice::named_formula>& named,
                      const std::vector<std::size_t>& positions, const pnslice::limits& bounds) {
    std::vector<formula> formulas(named.size(), formula(true));
    std::ranges::transform(named, formulas.begin(), &pnslice::named_formula::formula);
    const auto on_answer = [&](std::size_t i, answer<verdict> found, const pnslice::limits& left) {
      complete({positions[i], named[i].id, std::move(found)}, formulas[i], left);
    };
    if (input_.coloured)
      checkers_.builtin().check_each(*input_.coloured, formulas, bounds, on_answer);
    else
      checkers_.builtin().check_each(net(), formulas, bounds, on_answer);
  }

  void check(std::size_t position, const pnslice::named_formula& named,
             const pnslice::limits& bounds) {
    cost_ = {};
    const pnslice::budget clock(bounds);
    const auto ask = [&]() -> answer<verdict> {
      if (cli::signal_postponement::is_due())
        return unknown{unknown::cause::cancelled, "the search was cancelled"};
      return asked_.reduce && !input_.coloured
                 ? check_reduced(tool_, net(), named.formula, bounds, {.effort = asked_.effort})
                 : tool_.check(net(), named.formula, bounds);
    };
    outcome result{position, named.id, ask()};
    complete(std::move(result), named.formula, clock.remaining());
  }

  /// Adds the run and the reasons, if they are asked for, and prints it.
  void complete(outcome result, const formula& f, const pnslice::limits& left) {
    const pnslice::budget clock(left);
    const std::string_view id = result.id;
    const auto complete_run = [&](const auto& model) -> answer<verdict> {
      verdict found = std::move(result.found).value();
      if (asked_.shortest)
        return with_shortest_run_or_none(model, f, std::move(found), clock.remaining());
      return with_run(model, f, std::move(found), clock.remaining());
    };
    if (asked_.witness && result.found.known())
      result.found = input_.coloured ? complete_run(*input_.coloured) : complete_run(net());
    if (asked_.witness && result.found.known())
      result.warnings = warnings_about_run(id, f, result.found.value());
    add_reasons(result, f, clock.remaining());
    out_.add("FORMULA", std::move(result));
    out_.print_statistics(id);
  }

  void add_reasons(outcome& result, const pnslice::question& asked, const pnslice::limits& left) {
    if (!asked_.explain || !result.found.known())
      return;
    result.reasons = input_.coloured
                         ? reasons_for(*input_.coloured, asked, result.found.value(), left)
                         : reasons_for(net(), asked, result.found.value(), left,
                                       {std::cref(out_.shown()), asked_.effort});
    for (pnslice::reason& each : result.reasons)
      each.text = pnslice::detail::one_line(each.text);
  }

  const request& asked_;
  pnslice::search_statistics cost_;
  cli::checker_options checkers_;
  pnslice::any_checker tool_;
  cli::any_net input_;
  report out_;
};

} // namespace

void run_checks(const request& asked) {
  if (!asked.examination)
    return examiner(asked).check_formulas();
  const auto parts = cli::examinations_named(*asked.examination);
  examiner(asked).examine(parts);
}

} // namespace pn_check

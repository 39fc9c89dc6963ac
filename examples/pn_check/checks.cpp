// SPDX-License-Identifier: BSL-1.0
#include "pn_check/checks.hpp"

#include "common/examinations.hpp"
#include "common/signals.hpp"
#include "pn_check/report.hpp"

#include <pnslice/check/global_properties.hpp>
#include <pnslice/check/portfolio.hpp>
#include <pnslice/check/with_run.hpp>
#include <pnslice/core/budget.hpp>
#include <pnslice/workflow/check_reduced.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace pn_check {
namespace {

using pnslice::answer;
using pnslice::examination;
using pnslice::formula;
using pnslice::verdict;

void warn_of_missing_run(std::string_view id, const formula& f, const verdict& found) {
  using pnslice::fragment;
  // Of a Boolean combination, the operand that decides it may be one that has no run.
  const bool is_combination = fragment_of(f) <= fragment::ctl && f.operands().size() > 1;
  if (is_combination || !has_witness(f, found.value == verdict::value_type(true)))
    return;
  if (!found.witness)
    cli::warn(fmt::format("{}: no witness was found that is short enough to give", id));
  else if (fragment_of(f) == fragment::beyond_ctl && !found.cycle)
    cli::warn(
        fmt::format("{}: no cycle was found; the witness is the start of a run that shows it", id));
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
    const auto named = asked_.formulas.read(net(), asked_.source.limits());
    const cli::interruptible watched(asked_.limits.limits());
    if (named.size() > 1 && checkers_.is_builtin_alone())
      check_together(named, watched.limits());
    else
      for (std::size_t i = 0; i < named.size(); ++i)
        check(i, named[i], watched.limits());
    out_.finish();
  }

  void examine(const std::vector<cli::named_examination>& parts) {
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
        result.found =
            pnslice::unknown{pnslice::unknown::cause::unsupported,
                             "a shortest run is found only for a goal, and not for this"};
      add_reasons(result, parts[i].question, clock.remaining());
      out_.add(parts.size() > 1 ? "STATE_SPACE" : "FORMULA", result);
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
                      const pnslice::limits& bounds) {
    std::vector<formula> formulas(named.size(), formula(true));
    std::ranges::transform(named, formulas.begin(), &pnslice::named_formula::formula);
    const auto on_answer = [&](std::size_t i, answer<verdict> found, const pnslice::limits& left) {
      complete({i, named[i].id, std::move(found)}, formulas[i], left);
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
        return pnslice::unknown{pnslice::unknown::cause::cancelled, "the search was cancelled"};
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
    const auto complete_run = [&](const auto& model) {
      const verdict& found = result.found.value();
      return asked_.shortest ? with_shortest_run(model, f, found, clock.remaining())
                             : with_run(model, f, found, clock.remaining());
    };
    if (asked_.witness && result.found.known())
      result.found = input_.coloured ? complete_run(*input_.coloured) : complete_run(net());
    add_reasons(result, f, clock.remaining());
    out_.add("FORMULA", result);
    out_.print_statistics(id);
    if (asked_.witness && result.found.known())
      warn_of_missing_run(id, f, result.found.value());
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

// SPDX-License-Identifier: BSL-1.0
#include "pn_check/checks.hpp"

#include "common/examinations.hpp"
#include "common/signals.hpp"
#include "pn_check/report.hpp"

#include <pnslice/checking.hpp>

#include <cstddef>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pn_check {
namespace {

using pnslice::answer;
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

pnslice::check_options options_for(const request& asked, pnslice::search_statistics& cost) {
  cli::checker_options checkers = asked.checkers;
  checkers.on_statistics = [&cost](const pnslice::search_statistics& latest) { cost = latest; };
  checkers.search.reduction_effort = asked.reduce ? std::optional(asked.effort) : std::nullopt;
  checkers.search.witnesses = asked.witness || asked.explain;
  pnslice::check_options options = checkers.for_model(asked.limits.limits());
  options.run = asked.witness;
  options.shortest = asked.shortest;
  options.reasons = asked.explain;
  options.use_names = asked.source.use_names;
  return options;
}

/// The questions of one command line.
class examiner {
public:
  explicit examiner(const request& asked)
      : asked_(asked), options_(options_for(asked, cost_)), input_(asked.source.open_to_fire()),
        out_(asked, input_, cost_) {}

  void check_formulas() {
    const pnslice::formula_set set = asked_.formulas.read_set(input_, asked_.source.limits());
    std::vector<std::size_t> positions(set.formulas.size() + set.unsettled.size());
    std::iota(positions.begin(), positions.end(), 0);
    for (std::size_t i = 0; i < set.unsettled.size(); ++i) {
      out_.add("FORMULA", {set.unsettled[i].position, set.unsettled[i].id,
                           unknown{unknown::cause::unsupported, set.warnings[i]}});
      std::erase(positions, set.unsettled[i].position);
    }
    std::vector<pnslice::question> questions;
    for (const pnslice::named_formula& each : set.formulas)
      questions.emplace_back(each.formula);
    const cli::interruptible watched(options_.bounds());
    check_each(input_, questions, watching(watched), [&](std::size_t i, answer<verdict> found) {
      outcome result{positions[i], set.formulas[i].id, std::move(found)};
      if (asked_.witness && result.found.known())
        result.warnings =
            warnings_about_run(result.id, set.formulas[i].formula, result.found.value());
      out_.add("FORMULA", std::move(result));
      out_.print_statistics(set.formulas[i].id);
      cost_ = {};
      options_.on_progress({}); // A signal may have come between two searches.
    });
    out_.finish();
  }

  void examine(const std::vector<cli::named_examination>& parts) {
    const cli::interruptible watched(options_.bounds());
    auto answers = check_all(input_, cli::without_names(parts), watching(watched));
    // The contest has one line for a state space that could not be computed.
    answers.resize(answers[0].known() ? answers.size() : 1, unknown{});
    for (std::size_t i = 0; i < answers.size(); ++i) {
      outcome result{i, parts[i].name, std::move(answers[i])};
      if (result.found.known() && result.found.value().missing_run)
        result.warnings = warnings_about_run(result.id, formula(true), result.found.value());
      out_.add(parts.size() > 1 ? "STATE_SPACE" : "FORMULA", std::move(result));
    }
    out_.print_statistics(*asked_.examination);
    out_.finish();
  }

private:
  const pnslice::check_options& watching(const cli::interruptible& watched) {
    options_.stop = watched.limits().stop;
    options_.on_progress = watched.limits().on_progress;
    return options_;
  }

  const request& asked_;
  pnslice::search_statistics cost_;
  pnslice::check_options options_;
  pnslice::model input_;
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

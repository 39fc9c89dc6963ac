// SPDX-License-Identifier: BSL-1.0
#include "pn_check/checks.hpp"

#include "common/checking.hpp"
#include "common/node_texts.hpp"

#include <pnslice/check/with_run.hpp>
#include <pnslice/core/budget.hpp>
#include <pnslice/core/detail/nearest_name.hpp>
#include <pnslice/logic/analysis.hpp>
#include <pnslice/workflow/check_reduced.hpp>

#include <fmt/ranges.h>

namespace pn_check {
namespace {

using cli::json;
using pnslice::answer;
using pnslice::examination;
using pnslice::petri_net;
using pnslice::verdict;

class report {
public:
  /// `cost` is that of the answers that are added next.
  report(const request& asked, const cli::any_net& input, const pnslice::search_statistics& cost)
      : asked_(asked), net_(input.file.net), coloured_(input.colours()),
        shown_(net_, asked.source.use_names), cost_(cost) {}

  void print_statistics(std::string_view id) const {
    if (!asked_.statistics)
      return;
    const std::string lead = "STATISTICS " + column_for(id);
    for (const pnslice::technique_statistics& each : cost_.techniques)
      cli::inform(fmt::format("{} {} seconds={:.3f} work={} markings_visited={} edges={}", lead,
                              each.name, each.time.count(), each.work, each.markings_visited,
                              each.edges));
    cli::inform(fmt::format("{} total markings_visited={} peak_markings_stored={} edges={}", lead,
                            cost_.totals.markings_visited, cost_.totals.peak_markings_stored,
                            cost_.totals.edges));
  }

  /// `kind` is the contest's FORMULA or STATE_SPACE.
  void add(std::string_view kind, std::string_view id, const answer<verdict>& found) {
    if (asked_.json)
      return entries_.push_back(as_json(id, found));
    const std::string column = column_for(id);
    if (!found.known()) {
      cli::print(fmt::format("{} {} CANNOT_COMPUTE\n", kind, column));
      return cli::warn(fmt::format("{}: {}", id, found.failure().reason));
    }
    const verdict& result = found.value();
    cli::print(fmt::format("{} {} {} TECHNIQUES {}\n", kind, column,
                           format_value(net_, result.value, "TRUE", "FALSE"), result.techniques));
    const auto print_run = [&](std::string_view word, const auto& run, const auto& bindings) {
      if (asked_.witness && run)
        cli::print(fmt::format("{} {}{}{}\n", word, column, run->empty() ? "" : " ",
                               fmt::join(shown_.steps(*run, coloured_, bindings), ",")));
    };
    print_run("WITNESS", result.witness, result.bindings);
    print_run("CYCLE", result.cycle, result.cycle_bindings);
  }

  void finish() const {
    if (asked_.json)
      cli::print(json::array(entries_).text() + '\n');
  }

private:
  static std::string column_for(std::string_view id) {
    return id.empty() ? "-" : pnslice::detail::one_line(id, " ");
  }

  [[nodiscard]] json as_json(std::string_view id, const answer<verdict>& found) const {
    std::vector<json::member> members{{"id", id}};
    if (found.known()) {
      const verdict& result = found.value();
      members.emplace_back("verdict", cli::value_json(net_, result.value));
      members.emplace_back("techniques",
                           json::array(pnslice::detail::split(result.techniques, ' ')));
      if (asked_.witness)
        members.emplace_back("witness", result.witness
                                            ? json::array(cli::step_ids(net_, *result.witness,
                                                                        coloured_, result.bindings))
                                            : json());
      if (asked_.witness && result.cycle)
        members.emplace_back("cycle", json::array(cli::step_ids(net_, *result.cycle, coloured_,
                                                                result.cycle_bindings)));
    } else {
      members.emplace_back("verdict", json());
      members.emplace_back("reason", found.failure().reason);
    }
    if (asked_.statistics)
      members.emplace_back(
          "statistics", json::object({{"markings_visited", cost_.totals.markings_visited},
                                      {"peak_markings_stored", cost_.totals.peak_markings_stored},
                                      {"edges", cost_.totals.edges}}));
    return json::object(members);
  }

  const request& asked_;
  const petri_net& net_;
  const pnslice::coloured_net* coloured_;
  cli::node_texts shown_;
  const pnslice::search_statistics& cost_;
  std::vector<json> entries_;
};

struct named_examination {
  std::string_view name;
  examination question;
};

/// StateSpace stands for four questions.
std::vector<named_examination> examinations_named(std::string_view name) {
  using enum examination;
  if (name == "StateSpace")
    return {{"STATES", states},
            {"TRANSITIONS", transitions},
            {"MAX_TOKEN_IN_PLACE", max_token_in_place},
            {"MAX_TOKEN_PER_MARKING", max_token_per_marking}};
  constexpr auto names =
      std::to_array<std::string_view>({"ReachabilityDeadlock", "OneSafe", "QuasiLiveness",
                                       "Liveness", "StableMarking", "StateSpace"});
  constexpr std::array questions{reachability_deadlock, one_safe, quasi_liveness, liveness,
                                 stable_marking};
  const std::size_t position = pnslice::detail::position_of(name, names, "examination");
  return {{names.at(position), questions.at(position)}};
}

void warn_of_missing_run(std::string_view id, const pnslice::formula& f, const verdict& found) {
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

} // namespace

void run_checks(const request& asked) {
  const auto examinations =
      asked.examination ? examinations_named(*asked.examination) : std::vector<named_examination>();
  pnslice::search_statistics cost;
  cli::checker_options checkers = asked.checkers;
  checkers.on_statistics = [&](const pnslice::search_statistics& latest) { cost = latest; };
  checkers.search.reduction_effort = asked.reduce ? std::optional(asked.effort) : std::nullopt;
  pnslice::any_checker tool = checkers.make();
  const cli::any_net input = asked.source.read_any();
  const petri_net& net = input.file.net;
  if (input.coloured)
    tool = checkers.make_for(*input.coloured);
  const bool reduces_first = asked.reduce && !input.coloured;
  const pnslice::limits bounds = asked.limits.limits();
  report out(asked, input, cost);
  const auto check = [&](std::string_view id, const pnslice::formula& f) {
    cost = {};
    const pnslice::budget clock(bounds);
    auto found = reduces_first ? check_reduced(tool, net, f, bounds, {.effort = asked.effort})
                               : tool.check(net, f, bounds);
    if (asked.witness && found.known())
      found = input.coloured ? with_run(*input.coloured, f, found.value(), clock.remaining())
                             : with_run(net, f, found.value(), clock.remaining());
    out.add("FORMULA", id, found);
    out.print_statistics(id);
    if (asked.witness && found.known())
      warn_of_missing_run(id, f, found.value());
  };
  if (examinations.empty()) {
    for (const pnslice::named_formula& each : asked.formulas.read(net, asked.source.limits()))
      check(each.id, each.formula);
    return out.finish();
  }
  if (asked.reduce && examinations[0].question == examination::reachability_deadlock) {
    check(examinations[0].name, pnslice::formula::reachable(pnslice::formula::deadlock()));
    return out.finish();
  }
  const auto answers = tool.check_all(net, cli::without_names(examinations), bounds);
  // The contest has one line for a state space that could not be computed.
  for (std::size_t i = 0; i < (answers[0].known() ? answers.size() : 1); ++i)
    out.add(examinations.size() > 1 ? "STATE_SPACE" : "FORMULA", examinations[i].name, answers[i]);
  out.print_statistics(*asked.examination);
  out.finish();
}

} // namespace pn_check

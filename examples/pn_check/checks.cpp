// SPDX-License-Identifier: BSL-1.0
#include "pn_check/checks.hpp"

#include "common/checking.hpp"
#include "common/reducing.hpp"

#include <pnslice/core/detail/nearest_name.hpp>
#include <pnslice/logic/analysis.hpp>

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
  report(const request& asked, const petri_net& net) : asked_(asked), net_(net) {}

  /// `kind` is the contest's FORMULA or STATE_SPACE.
  void add(std::string_view kind, std::string_view id, const answer<verdict>& found) {
    if (asked_.json)
      return entries_.push_back(as_json(id, found));
    const std::string column = id.empty() ? "-" : pnslice::detail::one_line(id, " ");
    if (!found.known()) {
      cli::print(fmt::format("{} {} CANNOT_COMPUTE\n", kind, column));
      return cli::warn(fmt::format("{}: {}", id, found.failure().reason));
    }
    const verdict& result = found.value();
    cli::print(fmt::format("{} {} {} TECHNIQUES {}\n", kind, column,
                           cli::value_text(net_, result.value, "TRUE", "FALSE"),
                           result.techniques));
    if (asked_.witness && result.witness)
      cli::print(fmt::format("WITNESS {}{}{}\n", column, result.witness->empty() ? "" : " ",
                             cli::shown_list(net_, *result.witness, ",")));
  }

  void finish() const {
    if (asked_.json)
      cli::print(json::array(entries_).text() + '\n');
  }

private:
  [[nodiscard]] json as_json(std::string_view id, const answer<verdict>& found) const {
    if (!found.known())
      return json::object({{"id", id}, {"verdict", json()}, {"reason", found.failure().reason}});
    const verdict& result = found.value();
    std::vector<json::member> members{
        {"id", id},
        {"verdict", cli::value_json(net_, result.value)},
        {"techniques", json::array(pnslice::detail::split(result.techniques, ' '))}};
    if (asked_.witness)
      members.emplace_back(
          "witness", result.witness ? json::array(cli::ids_of(net_, *result.witness)) : json());
    return json::object(members);
  }

  const request& asked_;
  const petri_net& net_;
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
  pnslice::detail::nearest_name nearest(name);
  nearest.consider("StateSpace");
  for (const named_examination& each :
       {named_examination{"ReachabilityDeadlock", reachability_deadlock},
        {"OneSafe", one_safe},
        {"QuasiLiveness", quasi_liveness},
        {"Liveness", liveness},
        {"StableMarking", stable_marking}}) {
    if (each.name == name)
      return {each};
    nearest.consider(each.name);
  }
  throw pnslice::input_error(nearest.complaint("examination"));
}

} // namespace

void run_checks(const request& asked) {
  const auto examinations =
      asked.examination ? examinations_named(*asked.examination) : std::vector<named_examination>();
  const pnslice::any_checker tool = asked.checkers.make();
  const petri_net net = asked.source.read().net;
  const pnslice::limits bounds = asked.limits.limits();
  report out(asked, net);
  const auto check = [&](std::string_view id, const pnslice::formula& f) {
    const auto found = asked.reduce ? cli::check_reduced(tool, net, f, bounds, asked.effort)
                                    : tool.check(net, f, bounds);
    out.add("FORMULA", id, found);
    if (asked.witness && found.known() && !found.value().witness &&
        fragment_of(f) == pnslice::fragment::reachability &&
        pnslice::detail::goal_of(f).holds_if_reached == std::get<bool>(found.value().value))
      cli::warn(fmt::format("{}: no witness was found that is short enough to give", id));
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
  out.finish();
}

} // namespace pn_check

// SPDX-License-Identifier: BSL-1.0
// The token game.
#include "pn_web/answers.hpp"

#include <pnslice/model/model_game.hpp>
#include <pnslice/workflow/model_runs.hpp>

#include <fmt/ranges.h>

#include <limits>

namespace pn_web {
namespace {

using cli::json;

pnslice::run run_of(const job& asked) {
  pnslice::run steps{asked.transitions("sequence")};
  const std::string list = asked.text("bindings");
  for (const std::string_view values : pnslice::detail::split(list, ','))
    if (!values.empty()) // Each starts with a dot, so a transition without variables has one too.
      steps.bindings.push_back(numbers_in(values, std::numeric_limits<std::uint32_t>::max(), '.'));
  return steps;
}

std::string colours_text(const pnslice::model& played, const pnslice::model_game& game,
                         pnslice::place_id p) {
  constexpr std::size_t most_colours = 20;
  std::string text;
  std::size_t listed = 0;
  for (const auto& [colour, count] : game.tokens(p)) {
    const std::string values = played.format_colour(p, colour);
    if (!values.empty() && ++listed <= most_colours)
      text += fmt::format("{}{}{}", text.empty() ? "" : " + ",
                          count == 1 ? "" : fmt::format("{}*", count), values);
  }
  return listed > most_colours ? text + " + ..." : text;
}

} // namespace

json step_json(const job& asked, pnslice::transition_id t, const pnslice::binding& values) {
  if (!asked.has_bindings())
    return json::object({{"transition", index(t)}});
  return json::object({{"transition", index(t)},
                       {"binding", fmt::format(".{}", fmt::join(values, "."))},
                       {"values", asked.model().format_binding(t, values)}});
}

std::string play_sequence(const job& asked) {
  const pnslice::petri_net& net = asked.net();
  pnslice::model_game game(asked.model(), 0, asked.limits(0.8));
  if (const auto source = asked.places("start"); !source.empty()) {
    pnslice::marking start(net.place_count());
    start[index(source[0])] = 1;
    game.set_marking(std::move(start));
  }
  const pnslice::run fired = with_delays(asked.model(), run_of(asked), asked.limits(0.4));
  game.play(fired);
  // The page has no delays, so a step is offered if any timing of those before allows it.
  const auto in_time =
      asked.model().has_time()
          ? std::optional(steps_after(asked.model(), fired.transitions, asked.limits(0.4)))
          : std::nullopt;

  const std::size_t most_bindings = 50 + 20'000 / (net.transition_count() + 1);
  pnslice::firing_sequence enabled;
  std::vector<json> steps;
  bool has_more = false;
  for (const pnslice::transition_id t : transitions(net)) {
    std::vector<pnslice::binding> bindings =
        in_time ? std::vector<pnslice::binding>(in_time->contains(t) ? 1 : 0)
                : game.enabled_bindings(t, most_bindings + 1);
    has_more = has_more || bindings.size() > most_bindings;
    bindings.resize(std::min(bindings.size(), most_bindings));
    if (!bindings.empty())
      enabled.push_back(t);
    for (const pnslice::binding& values : bindings)
      steps.push_back(step_json(asked, t, values));
  }
  std::vector<pnslice::wide_int> totals(net.place_count());
  for (const pnslice::place_id p : places(net))
    for (const auto& each : game.tokens(p))
      totals[index(p)] += each.second;
  std::vector<json::member> members{{"tokens", counts_of(totals)},
                                    {"enabled", numbers_of(enabled)}};
  if (asked.has_bindings())
    members.insert(members.end(), {{"steps", json::array(steps)},
                                   {"most_bindings", has_more ? json(most_bindings) : json()},
                                   {"colours", json::array(places(net), [&](pnslice::place_id p) {
                                      return colours_text(asked.model(), game, p);
                                    })}});
  return cli::with_warnings(members, asked.model().firing_warnings()).text();
}

} // namespace pn_web

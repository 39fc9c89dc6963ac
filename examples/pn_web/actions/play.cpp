// SPDX-License-Identifier: BSL-1.0
// The token game.
#include "pn_web/answers.hpp"

#include <pnslice/colour/coloured_game.hpp>
#include <pnslice/core/token_game.hpp>

#include <fmt/ranges.h>

#include <limits>

namespace pn_web {
namespace {

using cli::json;

std::string play_plain(const job& asked) {
  pnslice::marking start = initial_marking(asked.net());
  if (const auto source = asked.places("start"); !source.empty()) {
    std::ranges::fill(start, 0);
    start[index(source[0])] = 1;
  }
  const pnslice::marking tokens =
      replay(with_marking(asked.net(), start), asked.transitions("sequence"));
  return json::object({{"tokens", counts_of(tokens)},
                       {"enabled", numbers_of(enabled_transitions(asked.net(), tokens))}})
      .text();
}

pnslice::coloured_run run_with_bindings(const job& asked) {
  pnslice::coloured_run run{asked.transitions("sequence")};
  const std::string list = asked.text("bindings");
  for (const std::string_view values : pnslice::detail::split(list, ','))
    if (!values.empty()) // Each starts with a dot, so a transition without variables has one too.
      run.bindings.push_back(numbers_in(values, std::numeric_limits<std::uint32_t>::max(), '.'));
  return run;
}

std::string play_coloured(const job& asked, const pnslice::coloured_net& net) {
  const std::size_t most_bindings = 50 + 20'000 / (net.shape().transition_count() + 1);
  constexpr std::size_t most_colours = 20;
  pnslice::coloured_game game(net, 0, asked.limits(0.8));
  game.play(run_with_bindings(asked));
  pnslice::firing_sequence enabled;
  std::vector<json> steps;
  bool has_more = false;
  for (const pnslice::transition_id t : transitions(net.shape())) {
    std::vector<pnslice::binding> bindings = game.enabled_bindings(t, most_bindings + 1);
    if (bindings.size() > most_bindings) {
      bindings.pop_back();
      has_more = true;
    }
    if (!bindings.empty())
      enabled.push_back(t);
    for (const pnslice::binding& values : bindings)
      steps.push_back(step_json(asked, t, values));
  }
  std::vector<pnslice::wide_int> totals(net.shape().place_count());
  std::vector<std::string> colours(totals.size());
  for (const pnslice::place_id p : places(net.shape())) {
    std::string& text = colours[index(p)];
    std::size_t listed = 0;
    for (const auto& [colour, count] : game.tokens(p)) {
      totals[index(p)] += count;
      if (net.colour_count(p) > 1 && ++listed <= most_colours)
        text += fmt::format("{}{}{}", text.empty() ? "" : " + ",
                            count == 1 ? "" : fmt::format("{}*", count),
                            net.format_token(p, colour).substr(net.shape().id(p).size()));
    }
    text += listed > most_colours ? " + ..." : "";
  }
  return json::object({{"tokens", counts_of(totals)},
                       {"enabled", numbers_of(enabled)},
                       {"steps", json::array(steps)},
                       {"most_bindings", has_more ? json(most_bindings) : json()},
                       {"colours", json::array(colours)}})
      .text();
}

} // namespace

json step_json(const job& asked, pnslice::transition_id t, const pnslice::binding& values) {
  if (!asked.model().coloured)
    return json::object({{"transition", index(t)}});
  return json::object({{"transition", index(t)},
                       {"binding", fmt::format(".{}", fmt::join(values, "."))},
                       {"values", asked.model().coloured->format_binding(t, values)}});
}

std::string play_sequence(const job& asked) {
  asked.require_firing_rule();
  return asked.model().coloured ? play_coloured(asked, *asked.model().coloured) : play_plain(asked);
}

} // namespace pn_web

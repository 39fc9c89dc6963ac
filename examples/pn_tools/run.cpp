// SPDX-License-Identifier: BSL-1.0
#include "common/json.hpp"
#include "common/node_texts.hpp"
#include "pn_tools/commands.hpp"

#include <pnslice/colour/coloured_game.hpp>
#include <pnslice/core/token_game.hpp>

#include <fmt/ranges.h>

#include <deque>

namespace pn_tools {
namespace {

struct played_run {
  struct tokens {
    pnslice::place_id place;
    /// Such as "(a;1)"; empty for black tokens.
    std::string colour;
    pnslice::token_count count;
  };

  pnslice::coloured_run steps;
  std::size_t random_steps = 0;
  std::vector<tokens> marking{};
  bool is_dead = false;
};

played_run play_plain(const run_request& asked, const pnslice::petri_net& net, std::uint64_t steps,
                      const pnslice::limits& bounds) {
  played_run played{
      {asked.sequence ? cli::read_sequence(net, *asked.sequence) : pnslice::firing_sequence()}};
  pnslice::firing_sequence& fired = played.steps.transitions;
  pnslice::marking tokens = replay(net, fired);
  const auto random = random_run(net, tokens, steps, asked.seed, bounds);
  fired.insert(fired.end(), random.begin(), random.end());
  played.random_steps = random.size();
  played.is_dead = enabled_transitions(net, tokens).empty();
  for (const pnslice::place_id p : places(net))
    if (tokens[index(p)] != 0)
      played.marking.push_back({p, {}, tokens[index(p)]});
  return played;
}

played_run play_coloured(const run_request& asked, const pnslice::coloured_net& net,
                         std::uint64_t steps, const pnslice::limits& bounds) {
  played_run played{net.parse_run(asked.sequence.value_or(""))};
  pnslice::coloured_game game(net, asked.seed, bounds);
  game.play(played.steps);
  const pnslice::coloured_run random = game.play_at_random(steps);
  played.steps.transitions.insert(played.steps.transitions.end(), random.transitions.begin(),
                                  random.transitions.end());
  played.steps.bindings.insert(played.steps.bindings.end(), random.bindings.begin(),
                               random.bindings.end());
  played.random_steps = random.transitions.size();
  played.is_dead = game.holds(pnslice::formula::deadlock());
  for (const pnslice::place_id p : places(net.shape()))
    for (const auto& [colour, count] : game.tokens(p))
      played.marking.push_back(
          {p, net.format_token(p, colour).substr(net.shape().id(p).size()), count});
  return played;
}

} // namespace

void run(const run_request& asked) {
  constexpr std::uint64_t usual_steps = 100;
  const cli::any_net input = asked.source.read_any();
  const pnslice::petri_net& net = input.file.net;
  const std::uint64_t steps = asked.steps.value_or(asked.sequence ? 0 : usual_steps);
  pnslice::limits bounds = asked.limits.limits();
  *bounds.memory /= 16; // Printing a step takes far more than storing it.
  const played_run played = input.coloured ? play_coloured(asked, *input.coloured, steps, bounds)
                                           : play_plain(asked, net, steps, bounds);

  std::pair<std::string_view, std::string_view> end{"steps", "the steps are used up"};
  if (played.is_dead)
    end = {"deadlock", "deadlock; no transition is enabled"};
  else if (played.random_steps < steps)
    end = {"limit", "a limit of time or memory was reached"};

  const cli::node_texts shown(net, asked.source.use_names);
  std::deque<std::string> keys;
  std::vector<cli::json::member> marked;
  std::string marking_text;
  for (const played_run::tokens& each : played.marking) {
    marked.emplace_back(keys.emplace_back(std::string(net.id(each.place)) + each.colour),
                        each.count);
    marking_text += fmt::format(" {}{}={}", shown(each.place),
                                pnslice::detail::one_line(each.colour), each.count);
  }
  const pnslice::coloured_run& fired = played.steps;
  cli::print(
      asked.json
          ? cli::json::object(
                {{"sequence", cli::json::array(cli::step_ids(net, fired.transitions,
                                                             input.colours(), fired.bindings))},
                 {"marking", cli::json::object(marked)},
                 {"end", end.first}})
                    .text() +
                '\n'
          : fmt::format(
                "Execution:\n{}\nMarking:{}\nEnd: {}\n",
                fmt::join(shown.steps(fired.transitions, input.colours(), fired.bindings), ","),
                marking_text, end.second));
}

} // namespace pn_tools

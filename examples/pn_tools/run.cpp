// SPDX-License-Identifier: BSL-1.0
#include "common/checking.hpp"
#include "common/node_texts.hpp"
#include "pn_tools/commands.hpp"

#include <pnslice/colour/coloured_game.hpp>
#include <pnslice/core/token_game.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>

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
  if (asked.cycle)
    std::ranges::copy(cli::read_sequence(net, *asked.cycle),
                      std::back_inserter(played.steps.transitions));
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
  const auto append = [&](const pnslice::coloured_run& more) {
    std::ranges::copy(more.transitions, std::back_inserter(played.steps.transitions));
    std::ranges::copy(more.bindings, std::back_inserter(played.steps.bindings));
  };
  append(net.parse_run(asked.cycle.value_or("")));
  pnslice::coloured_game game(net, asked.seed, bounds);
  game.play(played.steps);
  const pnslice::coloured_run random = game.play_at_random(steps);
  append(random);
  played.random_steps = random.transitions.size();
  played.is_dead = game.holds(pnslice::formula::deadlock());
  for (const pnslice::place_id p : places(net.shape()))
    for (const auto& [colour, count] : game.tokens(p))
      played.marking.push_back(
          {p, net.format_token(p, colour).substr(net.shape().id(p).size()), count});
  return played;
}

/// Whether the cycle leaves more tokens. Throws input_error unless it can repeat for ever.
bool cycle_grows(const pnslice::petri_net& net, const played_run& before, const played_run& after) {
  const auto cycle = std::span(after.steps.transitions).subspan(before.steps.transitions.size());
  if (cycle.empty() && !after.is_dead)
    throw pnslice::input_error("the cycle is empty, but the sequence does not end in a deadlock");
  std::map<std::pair<pnslice::place_id, std::string>, pnslice::wide_int> gains;
  for (const played_run* played : {&before, &after})
    for (const played_run::tokens& each : played->marking)
      gains[{each.place, each.colour}] +=
          pnslice::wide_int{each.count} * (played == &after ? 1 : -1);
  std::erase_if(gains, [](const auto& entry) { return entry.second == 0; });
  const auto refuse = [&](pnslice::place_id p, std::string_view why) {
    throw pnslice::input_error(fmt::format("the cycle cannot repeat for ever: it {} {}", why,
                                           pnslice::detail::quote(net.id(p))));
  };
  for (const auto& [token, gain] : gains)
    if (gain < 0)
      refuse(token.first, "uses up tokens of");
  for (const pnslice::transition_id t : cycle)
    net.for_each_inhibitor(t, [&](pnslice::place_id p, pnslice::token_count /*weight*/) {
      if (gains.contains({p, ""}))
        refuse(p, "is inhibited by the tokens that it adds to");
    });
  return !gains.empty();
}

} // namespace

void run(const run_request& asked) {
  constexpr std::uint64_t usual_steps = 100;
  const cli::any_net input = asked.source.read_any();
  const pnslice::petri_net& net = input.file.net;
  const std::uint64_t steps = asked.steps.value_or(asked.sequence || asked.cycle ? 0 : usual_steps);
  pnslice::limits bounds = asked.limits.limits();
  *bounds.memory /= 16; // Printing a step takes far more than storing it.
  const auto play = [&](const run_request& request) {
    return input.coloured ? play_coloured(request, *input.coloured, steps, bounds)
                          : play_plain(request, net, steps, bounds);
  };
  const played_run played = play(asked);

  std::pair<std::string_view, std::string_view> end{"steps", "the steps are used up"};
  if (asked.cycle) {
    run_request up_to_cycle = asked;
    up_to_cycle.cycle.reset();
    end = {"cycle", cycle_grows(net, play(up_to_cycle), played)
                        ? "the cycle leaves more tokens, and can repeat for ever"
                        : "the cycle is back at its start, and can repeat for ever"};
  }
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
  const cli::run_view fired{played.steps.transitions, input.colours(), played.steps.bindings};
  if (asked.json) {
    std::vector<cli::json::member> members{{"sequence", steps_json(net, fired)},
                                           {"marking", cli::json::object(marked)},
                                           {"end", end.first}};
    cli::add_warnings(members, cli::given_warnings());
    return cli::print(cli::json::object(members).text() + '\n');
  }
  cli::print("Execution:\n");
  shown.print(fired);
  cli::print(fmt::format("\nMarking:{}\nEnd: {}\n", marking_text, end.second));
}

} // namespace pn_tools

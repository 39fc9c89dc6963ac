// SPDX-License-Identifier: BSL-1.0
#include "common/node_texts.hpp"
#include "pn_tools/commands.hpp"

#include <pnslice/model/model_game.hpp>
#include <pnslice/workflow/model_runs.hpp>

#include <fmt/format.h>

#include <deque>
#include <numeric>

namespace pn_tools {

namespace {

void set_delays(pnslice::run& steps, std::string_view list) {
  for (const std::string_view each : pnslice::detail::split(list, ',')) {
    const auto delay = pnslice::exact_time::parse(each);
    if (!delay && !pnslice::detail::trim(list).empty())
      throw pnslice::input_error(
          "--delays takes numbers such as 2 or 0.25 with commas between, not " +
          pnslice::detail::quote(each));
    if (delay)
      steps.delays.push_back(*delay);
  }
  if (steps.delays.size() == steps.transitions.size() + 1 &&
      steps.cycle_start.value_or(steps.transitions.size()) == steps.transitions.size()) {
    steps.final_wait = steps.delays.back();
    steps.delays.pop_back();
  }
}

} // namespace

void run(const run_request& asked) {
  constexpr std::uint64_t usual_steps = 100;
  const pnslice::model input = asked.source.open_to_fire();
  const std::uint64_t steps = asked.steps.value_or(asked.sequence || asked.cycle ? 0 : usual_steps);
  pnslice::limits bounds = asked.limits.limits();
  *bounds.memory /= 16; // Printing a step takes far more than storing it.

  pnslice::run fired = input.parse_run(asked.sequence.value_or(""));
  if (asked.cycle) {
    fired.cycle_start = fired.transitions.size();
    fired.append(input.parse_run(*asked.cycle));
  }
  if (asked.delays)
    set_delays(fired, *asked.delays);
  else
    fired = with_delays(input, std::move(fired), bounds);
  pnslice::model_game game(input, asked.seed, bounds);
  const bool grows = game.play(fired);
  const pnslice::run random = game.play_at_random(steps);
  fired.append(random);

  std::pair<std::string_view, std::string_view> end{"steps", "the steps are used up"};
  if (asked.cycle)
    end = {"cycle", grows ? "the cycle leaves more tokens, and can repeat for ever"
                          : "the cycle is back at its start, and can repeat for ever"};
  if (fired.cycle_start == fired.transitions.size())
    end.second = "the net can wait for ever";
  fired.cycle_start.reset();
  if (game.is_dead())
    end = {"deadlock", "deadlock; no transition is enabled"};
  else if (random.transitions.size() < steps)
    end = {"limit", "a limit of time or memory was reached"};

  const cli::node_texts shown(input, asked.source.use_names);
  std::deque<std::string> keys;
  std::vector<cli::json::member> marked;
  std::string marking_text;
  for (const pnslice::place_id p : places(input.bare_net()))
    for (const auto& [colour, count] : game.tokens(p)) {
      const std::string values = input.format_colour(p, colour);
      marked.emplace_back(keys.emplace_back(std::string(shown.id(p)) + values), count);
      marking_text += fmt::format(" {}{}={}", shown(p), pnslice::detail::one_line(values), count);
    }
  if (asked.json) {
    std::vector<cli::json::member> members{
        {"sequence", shown.steps_json(fired.transitions, fired.bindings)},
        {"marking", cli::json::object(marked)},
        {"end", end.first}};
    if (input.has_time())
      cli::add_delays(members, fired);
    return cli::print(shown.answer(members).text() + '\n');
  }
  cli::print("Execution:\n");
  shown.print(fired.transitions, fired.bindings);
  if (input.has_time())
    cli::print(fmt::format(
        "\nDelays:\n{}\nTime: {}", cli::delays_text(fired),
        std::accumulate(fired.delays.begin(), fired.delays.end(), fired.final_wait).text()));
  cli::print(fmt::format("\nMarking:{}\nEnd: {}\n", marking_text, end.second));
}

} // namespace pn_tools

// SPDX-License-Identifier: BSL-1.0
#include "common/json.hpp"
#include "common/node_texts.hpp"
#include "pn_tools/commands.hpp"

#include <pnslice/core/token_game.hpp>

namespace pn_tools {

void run(const run_request& asked) {
  constexpr std::uint64_t usual_steps = 100;
  const pnslice::petri_net net = asked.source.read().net;
  pnslice::firing_sequence fired =
      asked.sequence ? cli::read_sequence(net, *asked.sequence) : pnslice::firing_sequence();
  pnslice::marking tokens = replay(net, fired);
  const std::uint64_t steps = asked.steps.value_or(asked.sequence ? 0 : usual_steps);
  pnslice::limits bounds = asked.limits.limits();
  *bounds.memory /= 16; // Printing a step takes far more than storing it.
  const auto random = random_run(net, tokens, steps, asked.seed, bounds);
  fired.insert(fired.end(), random.begin(), random.end());

  std::pair<std::string_view, std::string_view> end{"steps", "the steps are used up"};
  if (enabled_transitions(net, tokens).empty())
    end = {"deadlock", "deadlock; no transition is enabled"};
  else if (random.size() < steps)
    end = {"limit", "a limit of time or memory was reached"};

  const cli::node_texts shown(net, asked.source.use_names);
  std::vector<cli::json::member> marked;
  std::string marking_text;
  for (const pnslice::place_id p : places(net)) {
    if (tokens[index(p)] == 0)
      continue;
    marked.emplace_back(net.id(p), tokens[index(p)]);
    marking_text += fmt::format(" {}={}", shown(p), tokens[index(p)]);
  }
  cli::print(asked.json
                 ? cli::json::object({{"sequence", cli::json::array(cli::ids_of(net, fired))},
                                      {"marking", cli::json::object(marked)},
                                      {"end", end.first}})
                           .text() +
                       '\n'
                 : fmt::format("Execution:\n{}\nMarking:{}\nEnd: {}\n", shown.list(fired, ","),
                               marking_text, end.second));
}

} // namespace pn_tools

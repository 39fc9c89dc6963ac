// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/checking.hpp"

#include <pnslice/check/portfolio.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace test {

[[nodiscard]] inline pnslice::portfolio only(const std::string& technique,
                                             const pnslice::search_options& options = {}) {
  return {pnslice::techniques_named({&technique, 1}), options};
}

/// Nothing if a step cannot fire.
[[nodiscard]] inline std::optional<marking> end_of(const model& net,
                                                   const pnslice::firing_sequence& run) {
  std::optional<marking> tokens = net.initial;
  for (const pnslice::transition_id t : run)
    tokens = tokens ? net.fired(*tokens, index(t)) : std::nullopt;
  return tokens;
}

[[nodiscard]] inline bool holds_at(const model& net, const marking& tokens,
                                   const pnslice::formula& condition) {
  state_graph here{{tokens}, {{}}};
  for (std::size_t t = 0; t < net.transitions(); ++t)
    if (net.fired(tokens, t))
      here.steps[0].push_back({t, 0});
  return evaluate(net, here, condition)[0];
}

/// Whether the run fires, and ends where `goal` holds.
[[nodiscard]] inline bool reaches(const model& net, const pnslice::firing_sequence& run,
                                  const pnslice::formula& goal) {
  const std::optional<marking> end = end_of(net, run);
  return end && holds_at(net, *end, goal);
}

[[nodiscard]] inline model random_net(dice& roll) {
  return roll.one_in(3) ? random_model(roll) : random_machines(roll);
}

/// The runs of the net that keep each place below 8 or so: a part of an infinite state space.
[[nodiscard]] inline model capped(model net) {
  for (std::size_t t = 0; t < net.transitions(); ++t)
    for (std::size_t p = 0; p < net.places(); ++p)
      if (net.raises(t, p) && net.inhibitor[t][p] == 0)
        net.inhibitor[t][p] = 8;
  return net;
}

/// As text_of gives them, in the order of `examination`.
[[nodiscard]] std::vector<std::string> naive_examinations(const model& net,
                                                          const state_graph& graph);

} // namespace test

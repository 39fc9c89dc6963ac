// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/reduce/detail/similar_steps.hpp>
#include <pnslice/reduce/detail/state_equation.hpp>

#include <cstddef>
#include <string_view>

namespace pnslice::rules {

/// Removes a transition that no solution of the state equation enables.
struct impossible_transitions {
  static constexpr std::string_view name = "impossible_transitions";
  static constexpr formula_classes preserves = formula_classes::all();
  static constexpr bool is_costly = true;

  std::size_t operator()(reducible_net& net) const {
    if (!detail::state_equation::is_affordable(net))
      return 0;
    detail::state_equation equation(net);
    return detail::remove_transitions_if(net, [&](transition_id t) {
      if (net.is_enabled_initially(net[t]) || !net.spend(8 * net[t].arcs().size()))
        return false;
      detail::state_equation::constraint enabled;
      for (const place_arcs& each : net[t].arcs())
        if (each.guards())
          enabled.parts.push_back(equation.guard(each));
      return equation.excludes(enabled);
    });
  }
};

} // namespace pnslice::rules

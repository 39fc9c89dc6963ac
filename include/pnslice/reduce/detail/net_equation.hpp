// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/linear/detail/state_equation.hpp>
#include <pnslice/reduce/detail/token_range.hpp>

#include <cstddef>

namespace pnslice::detail {

/// It works on the allowance of the rule that is running.
using net_equation = state_equation<reducible_net, const reducible_net>;

/// The uses that `apply(equation)` counts, or none if the rule cannot afford the equation.
template <std::invocable<net_equation&> Apply>
std::size_t with_equation(const reducible_net& net, Apply apply) {
  auto equation = net_equation::of(net, net);
  return equation ? apply(*equation) : 0;
}

} // namespace pnslice::detail

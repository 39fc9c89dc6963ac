// SPDX-License-Identifier: BSL-1.0
#include "harness.hpp"

#include <pnslice/graph/net_builder.hpp>

namespace bench {

pnslice::petri_net chain(std::size_t nodes) {
  pnslice::net_builder builder;
  pnslice::place_id last = builder.add_place("p", 1);
  for (std::size_t i = 0; i < nodes / 2; ++i) {
    const pnslice::transition_id t = builder.add_transition('t' + std::to_string(i));
    builder.add_arc(last, t);
    last = builder.add_place('p' + std::to_string(i));
    builder.add_arc(t, last);
  }
  return std::move(builder).build();
}

} // namespace bench

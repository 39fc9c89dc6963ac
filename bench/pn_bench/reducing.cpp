// SPDX-License-Identifier: BSL-1.0
#include "harness.hpp"

#include <pnslice/reduce/reduce.hpp>

namespace bench {
namespace {

using pnslice::formula;

/// Two transitions far apart are enabled at once. They are picked among those that the initial
/// marking does not enable, which would decide the formula at a glance.
formula two_enabled(const pnslice::petri_net& net) {
  const pnslice::marking start = initial_marking(net);
  pnslice::firing_sequence waiting;
  for (const pnslice::transition_id t : transitions(net))
    if (!is_enabled(net, start, t))
      waiting.push_back(t);
  if (waiting.empty())
    return formula(true);
  return formula::reachable({formula::op::conjunction,
                             {formula::fireable(waiting[waiting.size() / 3]),
                              formula::fireable(waiting[2 * waiting.size() / 3])}});
}

} // namespace

void add_reducing(const subject& given) {
  for (const auto& named :
       {std::pair("reduce_fireable/", two_enabled(given.net)),
        std::pair("reduce_deadlock/", formula::reachable(formula::deadlock()))}) {
    add(named.first + given.name, [&given, asked = named.second](benchmark::State& state) {
      std::size_t left = 0;
      time_beside(
          state,
          [&] {
            const pnslice::petri_net small = reduce(given.net, asked).net;
            left = small.place_count() + small.transition_count();
          },
          [&] { benchmark::DoNotOptimize(load(given.path)); }, heap::cold);
      state.counters["nodes_left"] = static_cast<double>(left);
    });
  }
}

} // namespace bench

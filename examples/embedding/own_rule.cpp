// SPDX-License-Identifier: BSL-1.0
// A new reduction rule, run on its own.
#include <pnslice/io/read.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/reduce/reduce.hpp>
#include <pnslice/reduce/rule.hpp>

#include <algorithm>
#include <iostream>

/// A transition that only takes tokens away brings no goal closer, unless the formula or an
/// inhibitor arc wants one of its places low.
struct sinks {
  static constexpr std::string_view name = "sinks";
  static constexpr pnslice::formula_classes preserves{pnslice::formula_class::reachability,
                                                      pnslice::formula_class::bounds};

  bool operator()(pnslice::reducible_net& net, pnslice::transition_id t) const {
    const auto only_loses = [&](const pnslice::place_arcs& arcs) {
      return !arcs.raises() && net.degrees(arcs.place).inhibited == 0;
    };
    if (!std::ranges::all_of(net[t].arcs(), only_loses) || net.helps(net[t]))
      return false;
    net.remove(t);
    return true;
  }
};

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "usage: own_rule NET\n";
    return 2;
  }
  const pnslice::petri_net net = pnslice::read_net(argv[1]).net;
  for (const char* text : {"EF P9 > 1", "EF (P9 = 0 AND P7 > 0)", "EF DEADLOCK"}) {
    const auto small = reduce(net, parse_formula(net, text), {}, {.rules = {sinks{}}});
    std::cout << text << ": " << small.net.transition_count() << " transitions\n";
  }
}

// SPDX-License-Identifier: BSL-1.0
// A checker of one's own, put before the embedded one, to find the slices that keep some
// properties.
#include <pnslice/check/combined_checker.hpp>
#include <pnslice/check/embedded_checker.hpp>
#include <pnslice/workflow/preserving_slices.hpp>

#include <iostream>

/// Knows one thing: a transition without guards is always enabled, so its net has no deadlock.
struct source_spotter {
  static std::string name() { return "source_spotter"; }

  static pnslice::answer<pnslice::verdict> check(const pnslice::petri_net& net,
                                                 const pnslice::question& asked,
                                                 const pnslice::limits& /*bounds*/) {
    if (asked == pnslice::question(pnslice::net_property::deadlock_free))
      for (const pnslice::transition_id t : transitions(net))
        if (in_degree(net.vertex_of(t), net) == 0)
          return pnslice::verdict{.value = true, .techniques = "TOPOLOGICAL"};
    // "Unsupported" hands the question to the next checker.
    return pnslice::unknown{pnslice::unknown::cause::unsupported,
                            "only nets with a source are known"};
  }
};

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: own_checker NET P1,P2\n";
    return 2;
  }
  const pnslice::model plant = pnslice::open_model(argv[1]);
  const pnslice::combined_checker tool({source_spotter{}, pnslice::embedded_checker{}});
  const std::vector<pnslice::question> questions{pnslice::net_property::deadlock_free,
                                                 pnslice::net_property::safe};
  for (const auto& candidate :
       preserving_slices(plant, {parse_criterion(plant.bare_net(), argv[2])}, questions, tool,
                         pnslice::builtin_slicers<pnslice::petri_net>()))
    std::cout << candidate.algorithm
              << (candidate.preserves_all() ? " keeps both\n" : " does not\n");
}

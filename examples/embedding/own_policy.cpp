// SPDX-License-Identifier: BSL-1.0
// A new slicing policy, used directly and then by name.
#include <pnslice/io/read.hpp>
#include <pnslice/slice/registry.hpp>

#include <iostream>

/// The immediate causes: the transitions that raise a place of the criterion, and their guards.
struct direct_causes {
  static constexpr std::string_view name = "direct_causes";
  static constexpr auto preserves = pnslice::preservation::nothing;

  template <pnslice::net_structure Net>
  pnslice::slice operator()(pnslice::slice_engine<Net>& engine,
                            const pnslice::criterion& wanted) const {
    return engine.backward(
        wanted, pnslice::rakow_safety::rule, [&](const pnslice::dependency& link) {
          return link.way == pnslice::direction::high && wanted.high().contains(link.place);
        });
  }
};

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: own_policy NET P1,P2\n";
    return 2;
  }
  const pnslice::petri_net net = pnslice::read_net(argv[1]).net;
  const auto wanted = pnslice::parse_criterion(net, argv[2]);
  std::cout << compute_slice(net, wanted, direct_causes{}).size() << " nodes\n";

  pnslice::slicer_registry<pnslice::petri_net> slicers;
  slicers.add(pnslice::rakow_ctl{}).add(direct_causes{});
  pnslice::slice_engine engine(net);
  for (const auto& slicer : slicers)
    std::cout << slicer.name() << ": " << slicer(engine, wanted).value().size() << '\n';
}

// SPDX-License-Identifier: BSL-1.0
#include <pnslice/slicing.hpp>

#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 3 && argc != 4) {
    std::cerr << "usage: consumer NET P1,P2 [OUTPUT]\n";
    return 2;
  }
  const pnslice::model plant = pnslice::open_model(argv[1]);
  const auto kept = compute_slice(plant, argv[2], pnslice::rakow_safety{}).value();
  for (const auto& warning : plant.warnings())
    std::cerr << "warning: " << warning << '\n';
  if (argc == 4)
    for (const auto& warning : kept.save(argv[3]))
      std::cerr << "warning: " << warning << '\n';

  std::cout << "places:";
  for (const auto p : kept.places)
    std::cout << ' ' << plant.bare_net().id(p);
  std::cout << "\ntransitions:";
  for (const auto t : kept.transitions)
    std::cout << ' ' << plant.bare_net().id(t);
  std::cout << '\n';
} catch (const pnslice::error& failure) {
  std::cerr << failure.what() << '\n';
  return 2;
}

// SPDX-License-Identifier: BSL-1.0
#include <pnslice/graph/extract.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/io/write.hpp>
#include <pnslice/slice/rakow_safety.hpp>

#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 3 && argc != 4) {
    std::cerr << "usage: consumer NET P1,P2 [OUTPUT]\n";
    return 2;
  }
  const pnslice::net_file file = pnslice::read_net(argv[1]);
  const auto wanted = pnslice::parse_criterion(file.net, argv[2]);
  const auto kept = pnslice::compute_slice(file.net, wanted, pnslice::rakow_safety{});
  if (argc == 4)
    pnslice::write_net(pnslice::extract(file.net, kept).net, argv[3]);

  for (const auto& warning : file.warnings)
    std::cerr << "warning: " << warning << '\n';
  std::cout << "places:";
  for (const auto p : kept.places)
    std::cout << ' ' << file.net.id(p);
  std::cout << "\ntransitions:";
  for (const auto t : kept.transitions)
    std::cout << ' ' << file.net.id(t);
  std::cout << '\n';
} catch (const pnslice::error& failure) {
  std::cerr << failure.what() << '\n';
  return 2;
}

// SPDX-License-Identifier: BSL-1.0
// Compiled twice into one program, which links only if no header defines what it should not.
#include <pnslice/external/apt.hpp>
#include <pnslice/external/graphviz.hpp>
#include <pnslice/external/lola.hpp>
#include <pnslice/external/process.hpp>
#include <pnslice/pnslice.hpp>

#ifdef PNSLICE_WITH_MAIN
int main() {
  return pnslice::parse_net("pl p (1) tr t p -> q").net.place_count() == 2 ? 0 : 1;
}
#endif

// SPDX-License-Identifier: BSL-1.0
#include "pn_eval/algorithms.hpp"

#include "common/slicers.hpp"

pnslice::slicer_registry<pnslice::petri_net> pn_eval::algorithms() {
  auto slicers = pnslice::builtin_slicers<pnslice::petri_net>();
  // A policy of your own joins here, with: slicers.add(my_policy{});
  return slicers;
}

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/model.hpp"
#include "support/slice_oracle.hpp"

#include <pnslice/slice/policy.hpp>

namespace test {

/// A random net and criterion, in the library's terms and in the oracle's.
struct random_case {
  dice roll;
  model matrices;
  pnslice::petri_net net;
  pnslice::criterion wanted;
  oracle::numbers targets;

  explicit random_case(unsigned seed, std::size_t most_places = 8, std::size_t most_transitions = 8)
      : roll(seed), matrices(random_model(roll, most_places, most_transitions)),
        net(to_net(matrices)) {
    for (std::size_t i = roll.between(1, 3); i > 0; --i)
      targets.insert(roll.below(matrices.places()));
    for (const std::size_t p : targets)
      wanted.add(pnslice::detail::to_id<pnslice::place_id>(p));
  }

  template <class Policy>
  [[nodiscard]] oracle::nodes sliced(const Policy& policy) const {
    return oracle::nodes_of(pnslice::compute_slice(net, wanted, policy));
  }
};

} // namespace test

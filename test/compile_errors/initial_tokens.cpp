// SPDX-License-Identifier: BSL-1.0
#include <pnslice/slice/llorens.hpp>

struct net {
  std::size_t place_count() const;
  std::size_t transition_count() const;
  void for_each_input(pnslice::transition_id, auto) const {}
  void for_each_output(pnslice::transition_id, auto) const {}
  void for_each_inhibitor(pnslice::transition_id, auto) const {}
  void for_each_producer(pnslice::place_id, auto) const {}
  void for_each_consumer(pnslice::place_id, auto) const {}
};

auto kept = pnslice::compute_slice(net{}, {}, pnslice::llorens{});

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/detail/shortest_sequence.hpp>
#include <pnslice/slice/llorens_minimal.hpp>

namespace pnslice::detail {

PNSLICE_API answer<std::vector<std::uint32_t>> find_shortest(const compact_net& net,
                                                             std::vector<std::uint8_t> is_goal,
                                                             const limits& bounds,
                                                             std::uint64_t work_budget) {
  return within_limits([&] {
    budget meter(bounds, work_budget);
    return shortest_sequence(net, std::move(is_goal), meter).run();
  });
}

} // namespace pnslice::detail

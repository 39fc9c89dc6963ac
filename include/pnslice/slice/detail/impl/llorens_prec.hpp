// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/detail/precise_search.hpp>
#include <pnslice/slice/llorens_prec.hpp>

namespace pnslice::detail {

PNSLICE_API precise_slice find_smallest(const support_graph& graph, const limits& bounds,
                                        std::uint64_t work_budget) {
  budget meter(bounds, work_budget);
  precise_search search(graph, meter);
  const bool optimal = search.run();
  return {graph.to_slice(search.best()), optimal};
}

} // namespace pnslice::detail

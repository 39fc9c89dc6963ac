// SPDX-License-Identifier: BSL-1.0
#include "common/reducing.hpp"

#include <pnslice/workflow/check_reduced.hpp>

namespace cli {

pnslice::reduced_net reduce(const pnslice::petri_net& net, const pnslice::formula& f,
                            const pnslice::limits& bounds, double effort) {
  return pnslice::reduce(net, f, bounds, {.effort = effort});
}

pnslice::answer<pnslice::verdict> check_reduced(const pnslice::any_checker& tool,
                                                const pnslice::petri_net& net,
                                                const pnslice::formula& f,
                                                const pnslice::limits& bounds, double effort) {
  return pnslice::check_reduced(tool, net, f, bounds, {.effort = effort});
}

} // namespace cli

// SPDX-License-Identifier: BSL-1.0
#include "common/formula_source.hpp"

#include <pnslice/io/property_set.hpp>
#include <pnslice/logic/text.hpp>

namespace cli {

std::vector<pnslice::named_formula> formula_source::read(const pnslice::petri_net& net,
                                                         const pnslice::read_limits& bounds) const {
  if (text)
    return {{"formula", parse_formula(net, *text)}};
  auto all = pnslice::read_property_set(net, file.value(), bounds);
  if (!only)
    return all;
  pnslice::detail::nearest_name nearest(*only);
  for (const pnslice::named_formula& each : all) {
    if (each.id == *only)
      return {each};
    nearest.consider(each.id);
  }
  throw pnslice::input_error(nearest.complaint("formula"));
}

} // namespace cli

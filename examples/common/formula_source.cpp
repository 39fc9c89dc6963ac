// SPDX-License-Identifier: BSL-1.0
#include "common/formula_source.hpp"

#include "common/program.hpp"

#include <pnslice/io/property_set.hpp>
#include <pnslice/logic/text.hpp>

namespace cli {

std::vector<pnslice::named_formula> formula_source::read(const pnslice::petri_net& net,
                                                         const pnslice::read_limits& bounds) const {
  std::vector<pnslice::named_formula> all;
  std::string bytes = text ? *text : pnslice::detail::read_file(file.value(), bounds.file_bytes);
  const auto source = pnslice::detail::decode_source(file.value_or("formula"), text ? "" : bytes);
  if (pnslice::detail::trim(source.text()).starts_with('<')) {
    all = parse_property_set(net, std::move(bytes), *file, bounds);
  } else {
    const auto parsed =
        parse_formulas(net, text ? *text : std::string(source.text()), source.name());
    warn_all(parsed.warnings);
    for (const pnslice::formula& each : parsed.formulas)
      all.push_back(
          {parsed.formulas.size() == 1 ? "formula" : fmt::format("formula-{}", all.size() + 1),
           each});
  }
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

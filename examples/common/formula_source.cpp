// SPDX-License-Identifier: BSL-1.0
#include "common/formula_source.hpp"

#include "common/program.hpp"

#include <pnslice/io/files.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/logic/text.hpp>

#include <fmt/format.h>

namespace cli {

std::vector<pnslice::named_formula> formula_source::read(const pnslice::petri_net& net,
                                                         const pnslice::read_limits& bounds) const {
  std::vector<pnslice::named_formula> all;
  const std::string bytes = text ? "" : pnslice::read_bytes(file.value(), bounds);
  const std::string source = text ? *text : pnslice::decode_text(bytes, *file);
  if (!text && pnslice::detail::trim(source).starts_with('<')) {
    pnslice::formula_set set = parse_formula_set(net, bytes, *file, logic, bounds);
    warn_all(set.warnings);
    all = std::move(set.formulas);
  } else {
    const auto parsed = parse_formulas(net, source, file.value_or("formula"));
    warn_all(parsed.warnings);
    for (const pnslice::formula& each : parsed.formulas)
      all.push_back(
          {parsed.formulas.size() == 1 ? "formula" : fmt::format("formula-{}", all.size() + 1),
           logic ? in_logic(each, *logic) : each});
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

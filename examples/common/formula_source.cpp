// SPDX-License-Identifier: BSL-1.0
#include "common/formula_source.hpp"

#include "common/program.hpp"

#include <pnslice/io/files.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/model/model_formulas.hpp>

#include <fmt/format.h>

namespace cli {
namespace {

pnslice::formula_set only_one_of(const pnslice::formula_set& all, const std::string& id) {
  pnslice::detail::nearest_name nearest(id);
  for (const pnslice::named_formula& each : all.formulas) {
    if (each.id == id)
      return {{each}};
    nearest.consider(each.id);
  }
  for (std::size_t i = 0; i < all.unsettled.size(); ++i) {
    if (all.unsettled[i].id == id)
      return {{}, {all.warnings[i]}, {{0, id}}};
    nearest.consider(all.unsettled[i].id);
  }
  throw pnslice::input_error(nearest.complaint("formula"));
}

} // namespace

pnslice::formula_set formula_source::read_set(const pnslice::model& input,
                                              const pnslice::read_limits& bounds) const {
  pnslice::formula_set all;
  const std::string bytes = text ? "" : pnslice::read_bytes(file.value(), bounds);
  const std::string source = text ? *text : pnslice::decode_text(bytes, *file);
  if (!text && pnslice::detail::trim(source).starts_with('<')) {
    all = parse_formula_set(input, bytes, *file, logic, bounds);
  } else {
    const auto parsed =
        parse_formulas(input, source, file.value_or("formula"),
                       text ? pnslice::formula_reading{} : pnslice::lola_task_reading);
    warn_all(parsed.warnings);
    for (const pnslice::formula& each : parsed.formulas)
      all.formulas.push_back({parsed.formulas.size() == 1
                                  ? "formula"
                                  : fmt::format("formula-{}", all.formulas.size() + 1),
                              logic ? in_logic(each, *logic) : each});
  }
  return only ? only_one_of(all, *only) : all;
}

std::vector<pnslice::named_formula> formula_source::read(const pnslice::model& input,
                                                         const pnslice::read_limits& bounds) const {
  pnslice::formula_set all = read_set(input, bounds);
  std::ranges::for_each(all.warnings, warn);
  return std::move(all.formulas);
}

} // namespace cli

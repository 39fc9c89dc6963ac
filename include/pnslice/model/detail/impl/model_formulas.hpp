// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/coloured_game.hpp>
#include <pnslice/model/model_formulas.hpp>

#include <cmath>
#include <utility>

namespace pnslice {

PNSLICE_API formula_constants constants_of(const model& whole) {
  constexpr double most_exact = 0x1p53;
  formula_constants constants;
  for (const auto& [name, given] : whole.features().parameters)
    if (const auto value = given.value();
        value && std::abs(*value) < most_exact && std::floor(*value) == *value)
      constants.emplace(name, static_cast<std::int64_t>(*value));
  return constants;
}

PNSLICE_API parsed_formulas parse_formulas(const model& whole, std::string text,
                                           std::string file_name, formula_reading reading) {
  const formula_constants constants = constants_of(whole);
  reading.constants = &constants;
  return parse_formulas(whole.bare_net(), std::move(text), std::move(file_name), reading);
}

PNSLICE_API formula parse_formula(const model& whole, std::string text, std::string file_name,
                                  formula_reading reading) {
  const formula_constants constants = constants_of(whole);
  reading.constants = &constants;
  return parse_formula(whole.bare_net(), std::move(text), std::move(file_name), reading);
}

PNSLICE_API formula_set parse_formula_set(const model& whole, std::string bytes,
                                          const std::string& file_name, std::optional<logic> meant,
                                          const read_limits& bounds) {
  initial_test holds_at_start;
  if (whole.colours() != nullptr)
    holds_at_start = [&](const formula& f) { return coloured_game(*whole.colours()).holds(f); };
  return parse_formula_set(whole.bare_net(), std::move(bytes), file_name, meant, bounds,
                           holds_at_start);
}

} // namespace pnslice

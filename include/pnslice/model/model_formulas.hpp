// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/model/model.hpp>

#include <optional>
#include <string>

// The readers of formulas for a model. Its parameters may stand for numbers in them.
namespace pnslice {

[[nodiscard]] PNSLICE_API parsed_formulas parse_formulas(const model& whole, std::string text,
                                                         std::string file_name = "formula",
                                                         formula_reading reading = {});

[[nodiscard]] PNSLICE_API formula parse_formula(const model& whole, std::string text,
                                                std::string file_name = "formula",
                                                formula_reading reading = {});

[[nodiscard]] PNSLICE_API formula_set parse_formula_set(const model& whole, std::string bytes,
                                                        const std::string& file_name = "<text>",
                                                        std::optional<logic> meant = std::nullopt,
                                                        const read_limits& bounds = {});

/// Those of its parameters that are whole numbers, for `formula_reading::constants`.
[[nodiscard]] PNSLICE_API formula_constants constants_of(const model& whole);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/model/detail/impl/model_formulas.hpp>
#endif

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/io/net_file.hpp>
#include <pnslice/logic/analysis.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pnslice {

struct formula_set {
  std::vector<named_formula> formulas;
  /// Where the logic is in doubt, and that could change a verdict. Show them to the user.
  std::vector<std::string> warnings{};
};

/// As below, in the given logic, or else in the one that the ids, the file's name or the formulas
/// show.
[[nodiscard]] PNSLICE_API formula_set parse_formula_set(const petri_net& net, std::string bytes,
                                                        std::string file_name,
                                                        std::optional<logic> given,
                                                        const read_limits& bounds = {});

/// Reads a property set of the Model Checking Contest. An LTL property comes without its leading
/// path quantifier. Throws parse_error.
[[nodiscard]] PNSLICE_API std::vector<named_formula>
parse_property_set(const petri_net& net, std::string bytes, std::string file_name = "<text>",
                   const read_limits& bounds = {});

[[nodiscard]] PNSLICE_API std::vector<named_formula>
read_property_set(const petri_net& net, const std::filesystem::path& path,
                  const read_limits& bounds = {});

/// The contest's XML. What it cannot express throws input_error.
[[nodiscard]] PNSLICE_API std::string
format_property_set(const petri_net& net, std::span<const named_formula> properties);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/io/detail/impl/property_set.hpp>
#endif

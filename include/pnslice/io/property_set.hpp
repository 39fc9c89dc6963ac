// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/io/net_file.hpp>
#include <pnslice/logic/analysis.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pnslice {

/// A property that CTL and LTL answer differently, with nothing to say which is meant.
struct unsettled_property {
  /// Among all properties of the file.
  std::size_t position;
  std::string id;
};

struct formula_set {
  std::vector<named_formula> formulas;
  /// For each of `unsettled`, why it is not among the formulas. Show them to the user.
  std::vector<std::string> warnings{};
  std::vector<unsettled_property> unsettled{};
};

/// Says whether a condition holds in the initial marking.
using initial_test = std::function<bool(const formula&)>;

/// Reads a property set of the Model Checking Contest: in the given logic, or else in the one that
/// each property's id, the file's name or its own shape shows. An LTL property comes without its
/// leading path quantifier. Throws parse_error. For the shape of a coloured net, give that net's
/// `holds_at_start`.
[[nodiscard]] PNSLICE_API formula_set parse_formula_set(const petri_net& net, std::string bytes,
                                                        const std::string& file_name = "<text>",
                                                        std::optional<logic> given = std::nullopt,
                                                        const read_limits& bounds = {},
                                                        const initial_test& holds_at_start = {});

/// The contest's XML. What it cannot express throws input_error.
[[nodiscard]] PNSLICE_API std::string
format_property_set(const petri_net& net, std::span<const named_formula> properties);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/io/detail/impl/property_set.hpp>
#endif

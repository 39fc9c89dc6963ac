// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/property_set.hpp>
#include <pnslice/model/model.hpp>

#include <optional>
#include <string>
#include <vector>

namespace cli {

/// Where formulas come from, as the command line gives it.
struct formula_source {
  std::optional<std::string> text{};
  std::optional<std::string> file{};
  std::optional<std::string> only{};
  std::optional<pnslice::logic> logic{};

  [[nodiscard]] bool is_given() const { return text || file; }

  /// A formula in LoLA's syntax has the id "formula", and the parts of a compound "formula-1" and
  /// so on. Prints the warnings, but for those about unsettled properties. Requires is_given().
  [[nodiscard]] pnslice::formula_set read_set(const pnslice::model& input,
                                              const pnslice::read_limits& bounds) const;

  /// The formulas of that set. It warns of each that is left out.
  [[nodiscard]] std::vector<pnslice::named_formula>
  read(const pnslice::model& input, const pnslice::read_limits& bounds = {}) const;
};

} // namespace cli

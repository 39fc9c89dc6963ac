// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/coloured_net.hpp>
#include <pnslice/io/property_set.hpp>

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
  /// so on. `coloured` is the net that has this shape, if there is one. Prints the warnings, but
  /// for those about unsettled properties. Requires is_given().
  [[nodiscard]] pnslice::formula_set read_set(const pnslice::petri_net& net,
                                              const pnslice::read_limits& bounds,
                                              const pnslice::coloured_net* coloured) const;

  /// The formulas of that set. It warns of each that is left out.
  [[nodiscard]] std::vector<pnslice::named_formula>
  read(const pnslice::petri_net& net, const pnslice::read_limits& bounds = {},
       const pnslice::coloured_net* coloured = nullptr) const;
};

} // namespace cli

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/net_file.hpp>
#include <pnslice/logic/analysis.hpp>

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
  /// so on. Prints the warnings. Requires is_given().
  [[nodiscard]] std::vector<pnslice::named_formula>
  read(const pnslice::petri_net& net, const pnslice::read_limits& bounds = {}) const;
};

} // namespace cli

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/formula_source.hpp"
#include "common/net_source.hpp"
#include "common/program.hpp"

#include <optional>
#include <string>

namespace pn_reduce {

/// The command line.
struct request {
  cli::net_source source;
  cli::formula_source formulas;
  std::optional<std::string> examination;
  std::optional<std::string> output;
  std::string format = "pnml";
  cli::limit_options limits;
  double effort = 1;
  bool json = false;
};

/// Writes a reduced net and formula for each formula, and reports on them.
void write_tasks(const request& asked);

} // namespace pn_reduce

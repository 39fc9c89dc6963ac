// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/checking.hpp"
#include "common/formula_source.hpp"
#include "common/net_source.hpp"
#include "common/program.hpp"

#include <optional>
#include <string>
#include <vector>

namespace pn_slicer {

/// The command line.
struct request {
  cli::net_source source;
  /// A criterion, or else a formula.
  std::string criterion;
  cli::formula_source formulas;
  /// Without one, the five standard algorithms run.
  std::optional<std::string> algorithm;
  /// Only slices that preserve these are kept.
  std::optional<std::string> properties;
  std::optional<std::string> sequence;
  std::optional<std::string> why;
  std::optional<std::string> output_folder;
  std::vector<std::string> formats;
  cli::checker_options checkers;
  cli::limit_options limits;
  bool in_context = false;
  bool by_colour = false;
  bool json = false;
  bool to_stdout = false;

  [[nodiscard]] bool runs_one_algorithm() const { return algorithm || sequence; }
};

} // namespace pn_slicer

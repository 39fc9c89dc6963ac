// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/checking.hpp"
#include "common/net_source.hpp"
#include "common/program.hpp"

#include <optional>
#include <string>

namespace pn_prop {

/// The command line.
struct request {
  cli::net_source source;
  std::optional<std::string> other_path;
  /// Without a list, APT's 31.
  std::optional<std::string> properties;
  cli::checker_options checkers;
  cli::limit_options limits;
  bool witness = false;
  bool json = false;
};

/// Prints the properties of one net.
void examine(const request& asked);

/// Prints which properties two nets share.
void compare(const request& asked);

} // namespace pn_prop

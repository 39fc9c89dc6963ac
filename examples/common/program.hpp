// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/limits.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// Runs a program's body, and turns what it throws into one message and the exit code.
int run_program(std::string_view name, const std::function<int()>& body);

/// Writes to stdout at once.
void print(std::string_view text);

/// Writes a line to stderr.
void inform(std::string_view text);
void warn(std::string_view text);
/// For what bears on every answer of this run. Leaves out those that it has given before.
void warn_all(std::span<const std::string> warnings);

/// What warn_all has given so far, for the key `warnings` in JSON.
[[nodiscard]] std::vector<std::string> given_warnings();

struct limit_options {
  std::optional<double> seconds{};
  std::optional<std::size_t> mebibytes{};

  /// On a terminal, these limits also show the progress of work that takes over a second.
  [[nodiscard]] pnslice::limits limits() const;
};

} // namespace cli

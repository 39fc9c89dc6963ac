// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/net_io.hpp"
#include "common/program.hpp"

#include <optional>
#include <string>

namespace pn_tools {

struct export_request {
  cli::net_source source;
  /// `-` is stdout.
  std::string output;
  std::optional<std::string> format;
  cli::limit_options limits;
};

struct draw_request : export_request {
  std::optional<std::string> criterion;
  std::optional<std::string> algorithm;
  bool sdg = false;
  bool use_positions = false;
};

struct states_request : export_request {
  std::optional<std::string> profile;
};

void states(const states_request& asked);
void convert(const export_request& asked);
void draw(const draw_request& asked);

} // namespace pn_tools

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <string>

namespace pn_web {

/// The command line.
struct settings {
  std::string host = "127.0.0.1";
  int port = 8080;
  /// The limits hold for each request.
  double seconds = 20;
  std::size_t mebibytes = 1024;
  std::size_t upload_mebibytes = 64;
  /// This program, which does the work of each request in a process of its own.
  std::filesystem::path program;
};

} // namespace pn_web

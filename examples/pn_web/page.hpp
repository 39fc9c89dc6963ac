// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <span>
#include <string_view>

namespace pn_web {

struct page_file {
  /// As in a URL: "/index.html".
  std::string_view path;
  std::string_view content;
};

/// The files of the folder page/, which CMake builds into the program.
[[nodiscard]] std::span<const page_file> page_files();

} // namespace pn_web

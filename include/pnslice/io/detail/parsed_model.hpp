// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/error.hpp>
#include <pnslice/graph/features.hpp>
#include <pnslice/graph/origin_map.hpp>
#include <pnslice/io/net_file.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail {

struct file_kind {
  net_format format;
  std::string_view usual_extension;
};

/// All that reading a file gives.
struct parsed_model {
  net_file file;
  std::string_view usual_extension{};
  net_features features{};
  /// The file's warnings, less those about features that a bare net drops.
  std::vector<std::string> warnings{};
  /// Why the net alone cannot stand for the model.
  std::optional<parse_error> refusal{};
  /// The text has these nodes only because its format demands some. In the reader's numbering,
  /// which `as_read` then leads to.
  slice padding{};
  origin_map as_read{};
};

} // namespace pnslice::detail

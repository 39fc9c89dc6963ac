// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/node_info.hpp>

#include <algorithm>
#include <optional>

namespace pnslice::detail::pnml {

/// Each of TAPAAL's components is drawn on a canvas of its own. This puts them side by side.
class canvas_row {
public:
  void start_canvas() noexcept { left_ = right_ ? *right_ + gap : 0; }

  [[nodiscard]] node_info placed(node_info info) noexcept {
    if (info.position) {
      info.position->x += left_;
      right_ = std::max(right_.value_or(0), info.position->x);
    }
    return info;
  }

private:
  static constexpr double gap = 120;

  double left_ = 0;
  std::optional<double> right_;
};

} // namespace pnslice::detail::pnml

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

namespace pnslice::detail {

/// The figures of a state space whose markings are each visited once.
class state_tally {
public:
  void note(const cursor& here) noexcept { note(here, here.enabled().size()); }

  void note(const cursor& here, std::size_t edges) noexcept {
    ++figures_[0];
    figures_[1] += edges;
    figures_[2] = here.peak();
    figures_[3] = std::max(figures_[3], here.total());
  }

  void settle(problem& asked, const std::string& words, bool is_unbounded = false) const {
    for (std::size_t i = 0; i < asked.questions().size(); ++i) {
      const auto figure = static_cast<std::size_t>(std::get<examination>(asked.questions()[i]));
      asked.settle(
          i, {is_unbounded ? verdict::value_type(unbounded{}) : figures_.at(figure), {}, words});
    }
  }

private:
  /// In the order of `examination`.
  std::array<wide_int, 4> figures_{};
};

} // namespace pnslice::detail

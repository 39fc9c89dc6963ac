// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/checking.hpp"

#include <pnslice/check/portfolio.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace test {

/// Formulas of every kind about one random net, and their answers by brute force.
struct formula_set {
  model net;
  std::vector<pnslice::formula> formulas;
  std::vector<std::string> expected;

  /// Nothing if the net has too many states.
  [[nodiscard]] static std::optional<formula_set> random(unsigned seed);

  /// Fails the test for a wrong verdict or witness.
  void require_right(std::size_t position, const pnslice::answer<pnslice::verdict>& found) const;
};

using handed_answers = std::vector<std::pair<std::size_t, pnslice::answer<pnslice::verdict>>>;

/// In the order in which they come.
template <class Net>
[[nodiscard]] handed_answers answers_for(const pnslice::portfolio& tool, const Net& net,
                                         const std::vector<pnslice::formula>& formulas,
                                         const pnslice::limits& bounds = {}) {
  handed_answers all;
  tool.check_each(net, formulas, bounds,
                  [&](std::size_t position, const auto& found, const auto& /*left*/) {
                    all.emplace_back(position, found);
                  });
  return all;
}

} // namespace test

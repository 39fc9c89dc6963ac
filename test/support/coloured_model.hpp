// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/model.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace test {

/// A random symmetric net as PNML, and its unfolding by trying every assignment, which shares no
/// code with the library.
struct coloured_model {
  std::string pnml;
  model unfolded;
  /// By unfolded node. A place's colours are all there, in their order.
  std::vector<std::size_t> place_origins;
  std::vector<std::size_t> transition_origins;
  std::vector<std::vector<std::uint32_t>> bindings;

  [[nodiscard]] static coloured_model random(dice& roll);
};

} // namespace test

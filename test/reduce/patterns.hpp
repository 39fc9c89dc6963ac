// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/model.hpp"

namespace test {

/// A random net with a few of the patterns that rules look for planted in it. Some get a stray arc
/// or token too, which a rule with a condition missing would overlook.
[[nodiscard]] model random_reducible_model(dice& roll);

} // namespace test

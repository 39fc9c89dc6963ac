// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/checking.hpp"

#include <optional>
#include <string>

namespace test {

/// A bounded net, a formula about it, and the answer by brute force.
struct random_task {
  model net;
  pnslice::formula formula;
  /// TRUE, FALSE or a number.
  std::string expected;
};

/// Successive seeds go through the formula classes. Nothing if the net has too many states.
[[nodiscard]] std::optional<random_task> make_task(unsigned seed, bool with_inhibitors = true);

/// By brute force. Nothing if the net has more than `most` states.
[[nodiscard]] std::optional<std::string> naive_answer(const model& net, const pnslice::formula& f,
                                                      std::size_t most = 400);

/// The variable PNSLICE_SEEDS, if it is set. For a test that must meet rare cases.
[[nodiscard]] unsigned full_seed_count(unsigned usual);
/// The same, but sanitized builds, which are far slower, take a fifth.
[[nodiscard]] unsigned seed_count(unsigned usual);

} // namespace test

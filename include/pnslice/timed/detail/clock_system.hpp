// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/firing/detail/firing_rule.hpp>
#include <pnslice/timed/detail/zone.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// One clock: of a transition, or of some tokens of the same age on a place.
struct clock_slot {
  std::uint32_t owner;
  token_count count = 1;

  friend bool operator==(const clock_slot&, const clock_slot&) = default;
};

/// All of a state but the values of its clocks. The first slot is clock 1 of the zone.
struct location {
  marking tokens;
  std::vector<clock_slot> clocks{};
};

using clock_tests = std::vector<std::pair<std::uint32_t, clock_range>>;

/// One way to fire a transition.
struct timed_move {
  std::uint32_t transition = 0;
  clock_tests tests{};
  location after{};
  /// For each clock afterwards, the one that it continues, or 0.
  std::vector<std::uint32_t> origins{};
};

/// How time may pass in a location.
struct pace {
  bool stands_still = false;
  clock_tests deadlines{};
  std::vector<std::uint32_t> stopped{};
};

/// A firing rule as a timed automaton.
class clock_system {
public:
  /// Gets a move, and the values at which it can be made.
  using visitor = std::function<void(const timed_move&, const zone&)>;

  clock_system() = default;
  clock_system(const clock_system&) = delete;
  clock_system& operator=(const clock_system&) = delete;
  virtual ~clock_system() = default;

  [[nodiscard]] virtual location start() = 0;
  [[nodiscard]] virtual pace pace_in(const location& here) = 0;
  /// In ascending order of transitions. The zone may have further clocks. `visit` may ask for a
  /// pace.
  virtual void for_each_move(const location& here, const zone& values, const visitor& visit) = 0;

protected:
  [[nodiscard]] static bool passes(const clock_tests& tests, zone& values) {
    return std::ranges::all_of(
        tests, [&](const auto& each) { return values.limit(each.first, each.second); });
  }
};

} // namespace pnslice::detail

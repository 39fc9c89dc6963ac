// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/model.hpp"

#include <pnslice/graph/features.hpp>

#include <optional>
#include <set>
#include <vector>

namespace test {

enum class feature_kind {
  plain,
  resets,
  guards,
  priorities,
  levels,
  intervals,
  intervals_and_priorities,
  ages
};

/// A net with one kind of feature, and a firing rule that shares no code with the library. Time
/// goes in whole steps, which loses no marking as all intervals are closed.
struct featured_model {
  static constexpr int endless = 9;
  struct interval {
    int earliest = 0;
    int latest = endless;
  };
  using links = std::set<std::pair<std::size_t, std::size_t>>; // Transition, place.

  feature_kind kind = feature_kind::plain;
  model net{};
  links resets{};
  /// The transition fires only while the place's count is even.
  links guards{};
  /// These inputs, which have equal outputs, are read arcs.
  links tests{};
  /// Higher, lower.
  std::set<std::pair<std::size_t, std::size_t>> priorities{};
  std::vector<std::uint32_t> levels{};
  /// By transition: when it may fire, or how old its inputs may be.
  std::vector<interval> intervals{};
  /// For `ages`: by place, how old a token may get; and the transitions that stop time.
  std::vector<int> invariants{};
  std::set<std::size_t> urgent{};

  /// Two or three small nets, loosely coupled.
  [[nodiscard]] static featured_model random(dice& roll, feature_kind kind);
  [[nodiscard]] pnslice::net_features features() const;

  struct behaviour {
    std::set<marking> markings;
    std::set<std::size_t> fired;
  };
  /// Of the subnet; the other places stay empty. Nothing if there are too many states.
  [[nodiscard]] std::optional<behaviour> explore(const pnslice::slice& kept) const;
};

} // namespace test

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/model.hpp"

#include <pnslice/core/run.hpp>
#include <pnslice/graph/slice.hpp>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace test {

enum class feature_kind {
  plain,
  resets,
  guards,
  varying_weights,
  priorities,
  levels,
  intervals,
  intervals_and_priorities,
  stopwatches,
  /// GreatSPN's immediate, deterministic and uniform transitions.
  races,
  ages
};

/// All that a featured_model does if time goes in equal steps.
struct stepped_graph {
  struct state {
    marking tokens;
    std::vector<state_graph::step> firings{};
    /// Nothing if a step of time cannot pass.
    std::optional<std::size_t> later{};
    /// Nothing can fire, whenever that is tried.
    bool is_dead = false;
  };

  std::vector<state> states;

  [[nodiscard]] std::set<marking> markings() const;
  [[nodiscard]] std::set<std::size_t> fired() const;
  /// With each firing after any wait as one step.
  [[nodiscard]] state_graph without_waits() const;
};

/// A net with one kind of feature, and a firing rule that shares no code with the library.
struct featured_model {
  static constexpr int endless = 9;

  struct interval {
    int earliest = 0;
    int latest = endless;
    bool starts_open = false;
    bool ends_open = false;
  };
  using link = std::pair<std::size_t, std::size_t>; // Transition, place.

  feature_kind kind = feature_kind::plain;
  model net{};
  std::set<link> resets{};
  /// The transition fires only while the place's count is even.
  std::set<link> guards{};
  /// The transition also moves all tokens of this place to that one.
  std::map<link, std::size_t> transfers{};
  /// These inputs, which have equal outputs, are read arcs.
  std::set<link> tests{};
  /// The transition's clock runs only while the place is empty.
  std::set<link> stopwatches{};
  /// Higher, lower.
  std::set<std::pair<std::size_t, std::size_t>> priorities{};
  std::vector<std::uint32_t> levels{};
  /// By transition: when it may fire, or how old its inputs may be.
  std::vector<interval> intervals{};
  /// For `ages`: by place, how old a token may get; the transitions that stop time; and where the
  /// tokens of an input go with their ages.
  std::vector<interval> invariants{};
  std::set<std::size_t> urgent{};
  std::map<link, std::size_t> transports{};

  /// Two or three small nets, loosely coupled.
  [[nodiscard]] static featured_model random(dice& roll, feature_kind kind,
                                             bool has_open_bounds = false);

  /// As Tina, GreatSPN or TAPAAL would save it.
  [[nodiscard]] std::string file() const;

  /// Of the subnet; the other places stay empty. Nothing if there are too many states. Where all
  /// bounds are closed and there are no priorities, whole steps lose no firing sequence.
  [[nodiscard]] std::optional<stepped_graph>
  explore(const pnslice::slice& kept, int steps_per_unit = 1, std::size_t most_states = 300) const;

  /// Where the run ends, with its cycle taken thrice, and whether it can be dead there. Nothing if
  /// it cannot be played. Its delays must be whole thousandths.
  [[nodiscard]] std::optional<stepped_graph::state> replay(const pnslice::run& steps) const;
};

} // namespace test

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/run.hpp>
#include <pnslice/logic/formula.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

// What makes an answer true; docs/evidence.md has the rules by which it is verified.
namespace pnslice {

/// The sum of the terms is at most `most`.
struct inequality {
  std::vector<term> terms;
  wide_int most = 0;

  friend bool operator==(const inequality&, const inequality&) = default;
};

/// One step in showing that no marking meets some hypotheses. Those are numbered as they come.
struct proof_step {
  enum class rule {
    /// A branch for each alternative of `hypothesis`.
    cases,
    /// A branch in which `at` holds, and one in which it fails.
    split,
    /// These multiples of inequalities add up to a contradiction, which ends a branch.
    add
  };
  using multiples = std::vector<std::pair<std::size_t, std::uint64_t>>;

  rule kind = rule::add;
  std::size_t hypothesis = 0;
  inequality at{};
  multiples of_hypotheses{};
  multiples of_lemmas{};
};

/// Each step is followed by its branches.
using refutation = std::vector<proof_step>;

/// Why a claim holds in every reachable marking, given the lemmas before it.
struct justification {
  /// That it cannot fail. Without one, it holds at the start, and each transition keeps it.
  refutation direct{};
  /// For the transitions whose arcs do not show that at a glance.
  std::map<transition_id, refutation> steps{};
};

struct lemma {
  /// An invariant, a trap or a siphon.
  inequality sum{};
  /// In its place: that this is never enabled.
  std::optional<transition_id> dead{};
  justification why{};
};

struct linear_proof {
  std::vector<lemma> lemmas{};
  /// For the claim that the goal fails.
  justification why{};
};

/// All that some places can reach, if no other place ever blocks a transition.
struct marking_list {
  /// A count stands for itself, or also for all below or above it.
  enum class meaning { exactly, at_most, at_least };
  /// The counts other than 0, in ascending order of their positions in `places`.
  using row = std::vector<std::pair<std::uint32_t, token_count>>;

  std::vector<std::pair<place_id, meaning>> places{};
  std::vector<row> markings{};
};

/// A bound has both a run and one of the two kinds of proof.
struct evidence {
  std::optional<run> steps{};
  std::optional<linear_proof> proof{};
  std::optional<marking_list> listed{};
  /// For AND and OR: evidence for some operands, and their positions.
  std::vector<evidence> parts{};
  std::size_t operand = 0;
};

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/model.hpp"

#include <cstddef>
#include <set>

/// The slicers' definitions, transcribed as slowly and plainly as possible.
namespace test::oracle {

using numbers = std::set<std::size_t>;

struct nodes {
  numbers places;
  numbers transitions;

  [[nodiscard]] std::size_t size() const { return places.size() + transitions.size(); }
  friend bool operator==(const nodes&, const nodes&) = default;
};

[[nodiscard]] nodes nodes_of(const pnslice::slice& kept);
[[nodiscard]] nodes everything(const model& net);
[[nodiscard]] nodes with_guards(const model& net, nodes kept);
/// The net in which only the kept nodes have arcs, with the same places and markings.
[[nodiscard]] model restricted(const model& net, const nodes& kept);

[[nodiscard]] nodes forward(const model& net, const nodes& within);
[[nodiscard]] nodes backward(const model& net, const numbers& targets, const nodes& within);
[[nodiscard]] nodes rakow_ctl(const model& net, const numbers& targets);
[[nodiscard]] nodes rakow_safety(const model& net, const numbers& high, const numbers& low);
[[nodiscard]] nodes llorens(const model& net, const numbers& targets);
/// Yu's walk without its last step, for a net whose ids sort like its numbers.
[[nodiscard]] nodes yu_walk(const model& net, const numbers& targets);

/// Whether a transition in the subnet's own forward closure produces into one of its target places.
[[nodiscard]] bool holds_path(const model& net, const nodes& kept, const numbers& targets);

/// The three conditions of a precise slice.
class precise_conditions {
public:
  precise_conditions(const model& net, const numbers& targets);
  /// The reached targets, these transitions and their inputs.
  [[nodiscard]] nodes spanned_by(const numbers& transitions) const;
  [[nodiscard]] bool met_by(const nodes& kept) const;
  /// By trying every set of transitions.
  [[nodiscard]] std::size_t least_size() const;

private:
  const model& net_;
  nodes live_;
  numbers goals_;
};

} // namespace test::oracle

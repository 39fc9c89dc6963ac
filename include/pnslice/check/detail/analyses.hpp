// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/technique.hpp>
#include <pnslice/explore/detail/predicate.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <variant>

// What the built-in techniques share through problem::shared.
namespace pnslice::detail {

struct whole_compact_net : compact_net {
  explicit whole_compact_net(const petri_net& net) : compact_net(net, whole(net)) {}
};

[[nodiscard]] inline const compact_net& compact(problem& asked) {
  return asked.shared<whole_compact_net>();
}

/// Requires a problem with a goal.
struct compiled_goal : predicate {
  explicit compiled_goal(problem& asked) : predicate(compact(asked), *asked.goal()) {}
};

/// What the jobs on one problem have seen of the net's tokens.
struct token_sightings {
  /// The most on one place.
  token_count peak = 0;
  /// A run that can be pumped has been found.
  bool is_unbounded = false;

  explicit token_sightings(problem& /*asked*/) {}

  void note(token_count tokens) noexcept { peak = std::max(peak, tokens); }
};

template <class Kind>
[[nodiscard]] bool asks_only(const problem& asked, Kind wanted) {
  const Kind* const only = asked.only<Kind>();
  return only != nullptr && *only == wanted;
}

[[nodiscard]] inline const formula* only_bound(const problem& asked) {
  const formula* const f = asked.only<formula>();
  return f != nullptr && f->kind() == formula::op::maximum ? f : nullptr;
}

[[nodiscard]] inline bool failed_by(const problem& asked, unknown::cause why) {
  return asked.failure() && asked.failure()->why == why;
}

[[nodiscard]] inline std::string with_stubborn_sets(const problem& asked,
                                                    const std::string& words) {
  return asked.options().stubborn_sets ? words + " STUBBORN_SETS" : words;
}

[[nodiscard]] inline verdict negated(verdict found) {
  found.value = !std::get<bool>(found.value);
  return found;
}

/// Whether every portfolio splits the formula into its operands.
[[nodiscard]] inline bool is_boolean_combination(const formula& f) {
  return fragment_of(f) > fragment::reachability && fragment_of(f) <= fragment::ctl &&
         !(is_quantifier(f.kind()) && is_temporal(f.operand().kind()));
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/technique.hpp>
#include <pnslice/core/run.hpp>
#include <pnslice/explore/detail/goal/predicate.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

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

[[nodiscard]] inline bool is_state_space_figure(const question& asked) {
  const examination* const kind = std::get_if<examination>(&asked);
  return kind != nullptr && *kind <= examination::max_token_per_marking;
}

/// These need less than the whole graph if they are asked alone.
[[nodiscard]] constexpr bool has_own_search(net_property property) noexcept {
  return property == net_property::safe || property == net_property::simply_live ||
         property == net_property::deadlock_free;
}

[[nodiscard]] inline bool is_behavioural(const question& asked) {
  const net_property* const property = std::get_if<net_property>(&asked);
  return property != nullptr && (needs_bounded_net(*property) || has_own_search(*property) ||
                                 *property == net_property::bounded);
}

[[nodiscard]] inline bool asks_for_safeness(const problem& asked) {
  return asks_only(asked, examination::one_safe) || asks_only(asked, net_property::safe);
}

[[nodiscard]] inline bool needs_whole_graph(const question& asked) {
  const net_property* const property = std::get_if<net_property>(&asked);
  return property != nullptr && needs_bounded_net(*property);
}

[[nodiscard]] inline formula bound_reaches(const formula& bound, wide_int value) {
  return formula::compare(bound.terms(), comparison::at_least, value - bound.constant());
}

[[nodiscard]] inline const formula* only_bound(const problem& asked) {
  const auto* const f = asked.only<formula>();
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

/// Runs that reach something rare, for walks to start with.
struct run_guides {
  explicit run_guides(problem& /*asked*/) {}
  std::vector<pnslice::run> runs;
};

[[nodiscard]] inline verdict shown_by(pnslice::run run, bool value, std::string words) {
  run.roll_back();
  verdict found{value, {}, std::move(words)};
  found.set_run(run);
  return found;
}

/// Whether each temporal operator is under a path quantifier, however far.
[[nodiscard]] inline bool is_about_a_marking(const formula& f) {
  return is_quantifier(f.kind()) ||
         (!is_temporal(f.kind()) && std::ranges::all_of(f.operands(), is_about_a_marking));
}

/// Whether every portfolio splits the formula into its operands.
[[nodiscard]] inline bool is_boolean_combination(const formula& f) {
  const fragment kind = fragment_of(f);
  if (kind == fragment::beyond_ctl && !is_about_a_marking(f))
    return f.kind() == formula::op::conjunction && run_goal_of(f);
  return kind > fragment::reachability && kind < fragment::bound &&
         !(is_quantifier(f.kind()) &&
           (kind == fragment::beyond_ctl || is_temporal(f.operand().kind())));
}

/// The only question, if it is CTL that has no goal and is not split.
[[nodiscard]] inline const formula* only_ctl(const problem& asked) {
  const auto* const f = asked.only<formula>();
  return f != nullptr && fragment_of(*f) > fragment::reachability &&
                 fragment_of(*f) <= fragment::ctl && !is_boolean_combination(*f)
             ? f
             : nullptr;
}

[[nodiscard]] inline std::optional<run_goal> only_ltl(const problem& asked) {
  const auto* const f = asked.only<formula>();
  return f != nullptr && !is_boolean_combination(*f) ? run_goal_of(*f) : std::nullopt;
}

} // namespace pnslice::detail

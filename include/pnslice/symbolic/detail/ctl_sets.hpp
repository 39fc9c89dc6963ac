// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/logic/detail/ctl_form.hpp>
#include <pnslice/symbolic/detail/condition_filter.hpp>

#include <cstdint>
#include <deque>
#include <optional>
#include <utility>

namespace pnslice::detail::symbolic {

/// CTL, by the reachable markings that meet each subformula. Paths stop at a deadlock.
class ctl_sets {
public:
  ctl_sets(diagram_space& space, node reachable, const formula& f)
      : space_(space), sets_(space.sets), form_(f), filter_(space), engine_(space),
        all_(space.nodes, reachable), dead_(space.nodes), avoiding_(space.nodes) {}

  /// Whether it holds at the start. Nothing once the budget's work passes `until`; it goes on with
  /// the next call.
  [[nodiscard]] std::optional<bool> run(std::uint64_t until) {
    while (values_.size() <= form_.root()) {
      const ctl_form::node& next = form_.nodes()[values_.size()];
      if (values_.size() == form_.root() && is_search())
        return (targets() != nothing) != next.negated;
      const std::optional<node> value = evaluate(next, until);
      if (!value)
        return std::nullopt;
      values_.emplace_back(space_.nodes, next.negated ? sets_.subtract(all_, *value) : *value);
      for (const std::uint32_t part : next.parts)
        values_[part] = nothing;
      if (values_.size() <= form_.root() && space_.nodes.meter().work() > until)
        return std::nullopt;
    }
    return space_.contains(values_.back(), space_.net.initial);
  }

  /// Whether the formula only asks whether some markings are reachable, as an outer EF or AG does.
  [[nodiscard]] bool is_search() const {
    const ctl_form::node& root = form_[form_.root()];
    return root.kind == sort::exists_until &&
           form_[root.parts[0]].meaning.kind() == formula::op::truth;
  }

  /// Those markings, once it has run.
  [[nodiscard]] node targets() const { return values_[form_[form_.root()].parts[1]]; }

private:
  using sort = ctl_form::sort;

  std::optional<node> evaluate(const ctl_form::node& asked, std::uint64_t until) {
    if (asked.kind == sort::condition)
      return filter_(all_, asked.meaning);
    const node first = values_[asked.parts[0]];
    if (asked.kind == sort::exists_next)
      return predecessors(first, all_, until);
    if (asked.kind == sort::exists_until)
      return reaching(values_[asked.parts[1]], first, until);
    if (asked.kind == sort::for_all_until)
      return always_until(values_[asked.parts[0]], values_[asked.parts[1]], until);
    node joined = first;
    for (const std::uint32_t part : asked.parts)
      joined = asked.kind == sort::all ? sets_.intersect(joined, values_[part])
                                       : sets_.unite(joined, values_[part]);
    return joined;
  }

  std::optional<node> predecessors(node set, const held_node& among, std::uint64_t until) {
    const std::optional<node> before =
        engine_.image(set, space_.transitions(way::backward).any, until);
    return before ? std::optional(sets_.intersect(*before, among)) : std::nullopt;
  }

  std::optional<node> reaching(node targets, node through, std::uint64_t until) {
    return engine_.closure(targets, way::backward, sets_.unite(targets, through), until);
  }

  /// It fails where a path avoids `end` for ever, up to a deadlock, or until `first` fails too.
  std::optional<node> always_until(const held_node& first, const held_node& end,
                                   std::uint64_t until) {
    if (phase_ == phase::fresh) {
      if (!std::exchange(knows_deadlocks_, true))
        dead_ = filter_(all_, formula::deadlock());
      avoiding_ = sets_.subtract(all_, end);
      phase_ = phase::shrinking;
    }
    while (phase_ == phase::shrinking) {
      const std::optional<node> going_on = predecessors(avoiding_, avoiding_, until);
      if (!going_on)
        return std::nullopt;
      const node kept = sets_.unite(*going_on, sets_.intersect(avoiding_, dead_));
      phase_ = kept == avoiding_ ? phase::escaping : phase::shrinking;
      avoiding_ = kept;
      if (phase_ == phase::shrinking && space_.nodes.meter().work() > until)
        return std::nullopt;
    }
    const node before_end = sets_.subtract(all_, end);
    const std::optional<node> failing =
        reaching(sets_.subtract(before_end, first), before_end, until);
    if (!failing)
      return std::nullopt;
    phase_ = phase::fresh;
    return sets_.subtract(sets_.subtract(all_, *failing), avoiding_);
  }

  enum class phase { fresh, shrinking, escaping };

  diagram_space& space_;
  set_algebra& sets_;
  ctl_form form_;
  condition_filter filter_;
  saturator engine_;
  held_node all_;
  held_node dead_;
  bool knows_deadlocks_ = false;
  /// By node of the formula.
  std::deque<held_node> values_;
  phase phase_ = phase::fresh;
  held_node avoiding_;
};

} // namespace pnslice::detail::symbolic

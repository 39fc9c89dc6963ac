// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/extract.hpp>
#include <pnslice/reduce/reduced_net.hpp>
#include <pnslice/reduce/rule.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Applies rules until none changes the net. Each has an allowance of work that is linear in the
/// net, so the whole is too, and the result does not depend on the machine.
class fixpoint {
public:
  fixpoint(const petri_net& net, const formula& f, std::span<const any_rule> rules, double effort,
           limits bounds)
      : net_(net, f, std::move(bounds)) {
    const auto size = static_cast<double>(net_.original_arcs_ + net.place_count() +
                                          net.transition_count() + net_.property().size());
    for (const any_rule& each : rules) {
      const double work = each.is_costly_ ? effort * (costly_base + costly_per_item * size)
                                          : cheap_base + cheap_per_item * size;
      turns_.push_back({&each, work > 0 ? static_cast<std::uint64_t>(std::min(work, 1e18)) : 0});
    }
  }

  void run() {
    settle();
    for (std::uint64_t before = 0; std::exchange(before, net_.version_) != net_.version_;) {
      for (turn& each : turns_) {
        if (each.rule->is_costly_ && run_everywhere(each))
          settle();
      }
    }
  }

  [[nodiscard]] reduced_net result(const petri_net& original) const {
    const bool decided = is_decided();
    net_builder builder(original.id(), original.name());
    formula renumbered = decided ? net_.property() : copy_into(builder, original);
    reduced_net found{
        std::move(builder).build(),       std::move(renumbered), net_.origin(decided), {}, {},
        !decided && net_.meter_.stopped()};
    place_units::pass_on(original, found.net, [&](place_id p) { return found.origin(p); });
    if (decided && found.formula.kind() == formula::op::maximum)
      found.verdict = found.formula.constant();
    else if (decided)
      found.verdict = found.formula.kind() == formula::op::truth;
    for (const turn& each : turns_)
      if (each.uses != 0)
        found.uses[each.rule->name()] += each.uses;
    return found;
  }

private:
  static constexpr double cheap_base = 4e6;
  static constexpr double cheap_per_item = 32;
  static constexpr double costly_base = 2e6;
  static constexpr double costly_per_item = 4;
  static constexpr std::size_t most_neighbours = 256;

  struct turn {
    const any_rule* rule;
    std::uint64_t allowance;
    /// The version of the net that the rule last saw whole.
    std::uint64_t seen = 0;
    std::size_t uses = 0;
  };

  [[nodiscard]] bool is_decided() const {
    const formula& f = net_.property();
    return f.kind() <= formula::op::falsity ||
           (f.kind() == formula::op::maximum && f.terms().empty());
  }

  /// Runs the cheap rules until they are stuck.
  void settle() {
    const auto run_all = [&](bool local) {
      bool changed = false;
      for (turn& each : turns_)
        if (!each.rule->is_costly_ && local != bool(each.rule->on_net_) && run_everywhere(each))
          changed = true;
      return changed;
    };
    // An edit can also free a rule beyond the nodes that it touched, so each round looks at all.
    for (bool changed = true; changed;) {
      changed = run_all(false);
      static_cast<void>(take_changed_places());
      static_cast<void>(net_.changed_transitions_.take());
      changed = run_all(true) || changed;
      follow_changes();
    }
  }

  void follow_changes() {
    while (!net_.changed_places_.empty() || !net_.changed_transitions_.empty()) {
      const std::vector<place_id> some_places = take_changed_places();
      const std::vector<transition_id> some_transitions = net_.changed_transitions_.take();
      for (turn& each : turns_)
        if (!each.rule->is_costly_)
          metered(each, [&] { return apply_at(*each.rule, some_places, some_transitions); });
    }
  }

  /// A place with many arcs changes all the time, so it waits for the next round.
  std::vector<place_id> take_changed_places() {
    std::vector<place_id> changed = net_.changed_places_.take();
    for (const place_id p : changed)
      net_.forget_removed_neighbours(p);
    std::erase_if(changed, [&](place_id p) {
      return net_.places_[index(p)].neighbours.size() > most_neighbours;
    });
    return changed;
  }

  /// Whether the net changed.
  bool run_everywhere(turn& now) {
    const std::uint64_t before = net_.version_;
    if (std::exchange(now.seen, before) == before)
      return false;
    metered(now, [&] {
      if (!now.rule->on_net_)
        return apply_at(*now.rule, places(net_), transitions(net_));
      const std::size_t uses = now.rule->on_net_(net_);
      net_.spend(net_.arcs_left_ + net_.place_count() + net_.transition_count());
      return uses;
    });
    return net_.version_ != before;
  }

  [[nodiscard]] bool may_run(const any_rule& rule) const {
    return net_.spend(1) && rule.preserves().contains(net_.property_class()) && !is_decided();
  }

  void metered(turn& now, const std::invocable auto& apply) {
    net_.meter_.allow(now.allowance);
    if (may_run(*now.rule))
      now.uses += apply();
    now.allowance = net_.meter_.allow(0);
  }

  std::size_t apply_at(const any_rule& rule, const auto& some_places,
                       const auto& some_transitions) {
    std::size_t uses = 0;
    const auto visit = [&](const auto& nodes, const auto& apply) {
      if (!apply)
        return;
      for (const auto node : nodes)
        if (net_.contains(node) && may_run(rule) && apply(net_, node))
          ++uses;
    };
    visit(some_places, rule.at_place_);
    visit(some_transitions, rule.at_transition_);
    return uses;
  }

  /// Returns the formula for the copy.
  formula copy_into(net_builder& builder, const petri_net& original) const {
    std::vector<place_id> copy_of(net_.place_count());
    for (const place_id p : places(net_))
      if (net_.contains(p))
        copy_of[index(p)] = builder.add_place(original.info(p), net_.initial_tokens(p));
    builder.reserve_arcs(net_.arcs_left_);
    net_.for_each_transition([&](transition_id t) {
      const transition_id copy = index(t) < original.transition_count()
                                     ? builder.add_transition(original.info(t))
                                     : builder.add_transition(fresh_id(builder, original, t));
      net_.for_each_input(t, [&](place_id p, token_count weight) {
        builder.add_arc(copy_of[index(p)], copy, weight);
      });
      net_.for_each_output(t, [&](place_id p, token_count weight) {
        builder.add_arc(copy, copy_of[index(p)], weight);
      });
      net_.for_each_inhibitor(t, [&](place_id p, token_count weight) {
        builder.add_inhibitor_arc(copy_of[index(p)], copy, weight);
      });
    });
    return map_nodes(net_.property(), [&]<dense_id Id>(Id node) {
      if constexpr (std::same_as<Id, place_id>)
        return copy_of[index(node)];
      else
        return node;
    });
  }

  [[nodiscard]] std::string fresh_id(const net_builder& builder, const petri_net& original,
                                     transition_id t) const {
    std::string id = id_text(original, net_.last_original_of(t)) + "_seq" +
                     std::to_string(index(t) - original.transition_count());
    while (builder.find_transition(id) || builder.find_place(id))
      id += '_';
    return id;
  }

  reducible_net net_;
  std::vector<turn> turns_;
};

} // namespace pnslice::detail

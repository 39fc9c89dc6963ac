// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/extract.hpp>
#include <pnslice/io/detail/tasks/bound_as_place.hpp>
#include <pnslice/io/detail/writing/tool_limits.hpp>
#include <pnslice/logic/analysis.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace pnslice::detail {

/// TAPAAL and verifypn refuse an input arc beside an inhibitor arc, so this moves such inhibitor
/// arcs to a twin of their place.
///
/// A transition that the twin inhibits cannot take from it either. It leaves that to a second step,
/// which must follow at once and changes no place of the formula. If the formula counts steps,
/// every transition takes two.
class inhibitors_apart {
public:
  /// Requires a formula over places.
  inhibitors_apart(const petri_net& net, const formula& f)
      : net_(net), formula_(f), ids_(net, [](std::string_view /*id*/) { return true; }),
        builder_(net.id(), net.name()), twins_(net.place_count()) {}

  [[nodiscard]] net_and_formula run() && {
    for (const place_id p : places(net_))
      builder_.add_place(net_.info(p), net_.initial_tokens(p));
    for (const transition_id t : transitions(net_))
      builder_.add_transition(net_.info(t));
    for (const transition_id t : transitions(net_))
      for (const auto& [p, arcs] : arcs_of(t))
        if (arcs.clash())
          prepare(p, arcs);
    for (const transition_id t : transitions(net_))
      copy(t);
    return {std::move(builder_).build(), ready_ ? for_half_steps(formula_) : formula_};
  }

private:
  struct weights {
    token_count takes = 0;
    token_count gives = 0;
    token_count inhibits = 0;

    [[nodiscard]] bool clash() const noexcept { return takes != 0 && inhibits != 0; }
  };

  [[nodiscard]] std::map<place_id, weights> arcs_of(transition_id t) const {
    std::map<place_id, weights> all;
    net_.for_each_input(t, [&](place_id p, token_count weight) { all[p].takes = weight; });
    net_.for_each_output(t, [&](place_id p, token_count weight) { all[p].gives = weight; });
    net_.for_each_inhibitor(t, [&](place_id p, token_count weight) { all[p].inhibits = weight; });
    return all;
  }

  [[nodiscard]] std::string fresh(std::string_view stem, std::uint32_t number) const {
    return ids_.unused(std::string(stem) + '_' + std::to_string(number) + "_aux");
  }

  void prepare(place_id p, const weights& arcs) {
    if (!twins_[index(p)])
      twins_[index(p)] = builder_.add_place(fresh("twin", index(p)), net_.initial_tokens(p));
    if (!ready_ && arcs.takes > arcs.gives)
      ready_ = builder_.add_place(ids_.unused("ready_aux"), 1);
  }

  void copy(transition_id t) {
    std::optional<transition_id> second;
    const auto second_step = [&] {
      if (!second) {
        const place_id between = builder_.add_place(fresh("halfway", index(t)));
        second = builder_.add_transition(fresh("finish", index(t)));
        builder_.add_arc(t, between);
        builder_.add_arc(between, *second);
      }
      return *second;
    };
    for (const auto& [p, arcs] : arcs_of(t)) {
      const std::optional<place_id> twin = twins_[index(p)];
      builder_.add_arc(p, t, arcs.takes);
      builder_.add_arc(t, p, arcs.gives);
      if (arcs.inhibits != 0)
        builder_.add_inhibitor_arc(arcs.clash() ? *twin : p, t, arcs.inhibits);
      if (twin && arcs.gives >= arcs.takes)
        builder_.add_arc(t, *twin, arcs.gives - arcs.takes);
      else if (twin)
        builder_.add_arc(*twin, arcs.clash() ? second_step() : t, arcs.takes - arcs.gives);
    }
    if (ready_) {
      builder_.add_arc(*ready_, t);
      builder_.add_arc(counts_steps_ ? second_step() : second.value_or(t), *ready_);
    }
  }

  [[nodiscard]] formula for_half_steps(const formula& f) const {
    using enum formula::op;
    if (f.kind() == deadlock) { // Halfway into a deadlock, a second step is still enabled.
      std::vector<formula> enabled;
      for (const transition_id t : transitions(net_))
        enabled.push_back(formula::fireable(t));
      return over_places(net_, !formula(disjunction, std::move(enabled)));
    }
    if (f.operands().empty())
      return f;
    if (is_quantifier(f.kind()) && f.operand().kind() == next) {
      const auto step = [&](formula after) {
        return formula(f.kind(), {formula(next, {std::move(after)})});
      };
      if (fragment_of(f) != fragment::beyond_ctl)
        return step(step(for_half_steps(f.operand().operand())));
    }
    std::vector<formula> operands;
    for (const formula& each : f.operands())
      operands.push_back(for_half_steps(each));
    const formula same(f.kind(), std::move(operands));
    return f.kind() == next ? formula(next, {same}) : same;
  }

  const petri_net& net_;
  const formula& formula_;
  bool counts_steps_ = mentions(formula_, formula::op::next);
  written_ids ids_;
  net_builder builder_;
  std::vector<std::optional<place_id>> twins_;
  /// Marked unless a second step is due. There is none if no transition needs one.
  std::optional<place_id> ready_;
};

} // namespace pnslice::detail

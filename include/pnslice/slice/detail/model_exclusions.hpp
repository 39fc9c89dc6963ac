// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/detail/model_state.hpp>
#include <pnslice/slice/exclusion.hpp>
#include <pnslice/slice/explain.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// Why a node is not in a backward slice.
class model_exclusions {
public:
  model_exclusions(model_state& model, const any_slicer<petri_net>& slicer,
                   const node_criterion& wanted)
      : model_(model), seeds_(model.seeds_for(slicer, wanted)),
        relevant_(model.engine.backward(seeds_, model.rule_of(slicer).value_or(backward_rule{}))) {
    if (slicer.rule() || model.features.is_monotone())
      return;
    const slice guards = model.bare.with_guards({{}, wanted.transitions});
    const slice all = model.engine.backward(seeds_, rakow_ctl::rule);
    const slice seen =
        model.bare.backward(all_high(criterion(wanted.places.places() | guards.places)));
    ignored_ = {all.places - seen.places, all.transitions - seen.transitions};
  }

  [[nodiscard]] std::vector<exclusion_step> of(node_id node) const {
    if (ignored_.contains(node))
      return {{node, exclusion::ignored_feature}};
    if (relevant_.contains(node))
      return {of_relevant(node)};
    if (!node.is_place())
      return {of_irrelevant(node.transition())};

    // Of the transitions that the place guards, one that touches the slice says the most.
    std::optional<exclusion_step> next;
    for (const transition_id t : transitions(model_.net))
      if ((!next || next->cause == exclusion::unrelated) &&
          model_.with_guards_of({t}, {}).places().contains(node.place()))
        next = relevant_.contains(t) ? next : of_irrelevant(t);
    if (!next)
      return {{node, exclusion::unrelated}};
    return {{node, exclusion::guards_irrelevant, next->node}, *next};
  }

private:
  [[nodiscard]] exclusion_step of_irrelevant(transition_id t) const {
    for (const auto* links : {&model_.features.resets, &model_.features.recolours})
      for (const node_link& lowering : *links)
        if (lowering.transition == t && relevant_.contains(lowering.place))
          return {t, exclusion::wrong_direction, lowering.place};
    exclusion_step step{t, exclusion::unrelated};
    for (const auto& [p, link] : links_of(model_.net, t)) {
      if (relevant_.contains(p) && link.input != link.output)
        return {t, exclusion::wrong_direction, p};
      if (relevant_.contains(p) && !step.other)
        step = {t, exclusion::only_reads, p};
    }
    return step;
  }

  /// Only a dynamic slicer drops such a node.
  [[nodiscard]] exclusion_step of_relevant(node_id node) const {
    const slice reached = model_.reached();
    if (!reached.contains(node)) {
      exclusion_step step{node, exclusion::unreached};
      if (!node.is_place())
        model_.net.for_each_input(node.transition(), [&](place_id p, token_count /*weight*/) {
          if (!step.other && !reached.contains(p))
            step.other = p;
        });
      return step;
    }
    const auto is_dead = [&](node_id each) {
      return !each.is_place() && model_.dependences.is_real(each) && !reached.contains(each);
    };
    const slice live = model_.engine.backward(
        seeds_, {},
        std::function([&](const dependency& link) { return !is_dead(link.transition); }));
    if (!live.contains(node))
      for (const explanation_step& step :
           explain(model_.engine, seeds_, relevant_, node, backward_rule{}))
        if (is_dead(step.node))
          return {node, exclusion::leads_to_dead, step.node};
    return {node, exclusion::not_needed};
  }

  model_state& model_;
  criterion seeds_;
  slice relevant_;
  slice ignored_;
};

} // namespace pnslice::detail

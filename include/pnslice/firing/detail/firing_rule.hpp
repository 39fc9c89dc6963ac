// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/firing/detail/priority_order.hpp>
#include <pnslice/firing/detail/step_rule.hpp>
#include <pnslice/firing/detail/time_rule.hpp>
#include <pnslice/logic/condition.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>

namespace pnslice::detail {

/// Which steps a model without colours can take, and when. The net must outlive it.
struct firing_rule {
  step_rule steps;
  priority_order ranks;
  time_rule times;

  /// For the slice `kept`. Throws as its parts do.
  firing_rule(const petri_net& net, const net_features& features, feature_set heeded,
              const slice& kept)
      : steps(net, features, heeded, kept),
        ranks(heeded.contains(feature::priorities) ? priority_order(net, features)
                                                   : priority_order()),
        times(net, features, heeded.contains(feature::time)) {
    for (const node_link& each : features.resets)
      require_no_capacity(features, each.place);
    for (const varying_arc& each : features.varying_arcs)
      require_no_capacity(features, each.link.place);
    if (times.kind != time_rule::clocks::race && !heeded.contains(feature::zero_rates))
      return;
    for (const auto& [t, weight] : features.weights)
      if (const double value = weight.value().value_or(0);
          features.delays.contains(t) && (value <= 0 || std::isinf(value)))
        throw input_error("tools disagree on a timed transition with the weight " +
                          quote(weight.text()) + ", as " + quote(net.id(t)) + " has");
  }

  [[nodiscard]] const petri_net& net() const noexcept { return steps.net(); }
  [[nodiscard]] bool has_ages() const noexcept { return times.kind == time_rule::clocks::ages; }

  /// The enabled transitions that no level holds back and no stopwatch suspends.
  void find_active(const marking& tokens, std::vector<std::uint32_t>& found) const {
    steps.find_enabled(tokens, found);
    if (ranks.has_levels())
      ranks.keep_top_level(found);
    if (times.has_stopwatches)
      std::erase_if(found, [&](std::uint32_t t) { return !times.runs(tokens, t); });
  }

  /// For a transition that is enabled before and after the firing of another. `between` is the
  /// marking once that has taken its inputs.
  [[nodiscard]] bool keeps_clock(const marking& between, std::uint32_t t) const {
    return times.kind == time_rule::clocks::race || steps.is_enabled(between, t);
  }

private:
  /// The net has it as inhibitor arcs, which are made for fixed effects.
  void require_no_capacity(const net_features& features, place_id p) const {
    if (features.capacities.contains(p))
      throw input_error("the place " + quote(net().id(p)) +
                        " has a capacity beside a reset arc or a varying weight");
  }
};

/// Whether it has FIREABLE or DEADLOCK, which the arcs alone do not settle under such a rule.
[[nodiscard]] inline bool speaks_of_steps(const formula& f) {
  return mentions(f, formula::op::fireable) || mentions(f, formula::op::deadlock);
}

/// Whether the bare net has all runs of the model.
[[nodiscard]] inline bool is_within_bare_net(const net_features& features) {
  return features.resets.empty() && features.varying_arcs.empty();
}

/// Whether the bare net meets the condition wherever the model does.
[[nodiscard]] inline bool carries_to_bare_net(const formula& condition, bool is_negated = false) {
  using enum formula::op;
  if (condition.kind() == fireable || condition.kind() == deadlock)
    return is_negated == (condition.kind() == deadlock);
  return std::ranges::all_of(condition.operands(), [&](const formula& each) {
    return carries_to_bare_net(each, is_negated != (condition.kind() == negation));
  });
}

/// As `holds_in`, with `judge` for those two atoms.
template <std::predicate<const formula&> Judge>
[[nodiscard]] bool holds_by(const petri_net& net, const marking& tokens, const formula& f,
                            const Judge& judge) {
  using enum formula::op;
  if (f.kind() == fireable || f.kind() == deadlock)
    return judge(f);
  if (f.operands().empty())
    return holds_in(net, tokens, f);
  const auto holds = [&](const formula& part) { return holds_by(net, tokens, part, judge); };
  return f.kind() == disjunction
             ? std::ranges::any_of(f.operands(), holds)
             : std::ranges::all_of(f.operands(), holds) != (f.kind() == negation);
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/reason_wording.hpp>
#include <pnslice/check/detail/evidence/searched.hpp>
#include <pnslice/check/global_properties.hpp>
#include <pnslice/check/portfolio.hpp>
#include <pnslice/check/reasons.hpp>
#include <pnslice/check/techniques/unfolding.hpp>
#include <pnslice/colour/unfold.hpp>
#include <pnslice/explore/detail/goal/predicate.hpp>
#include <pnslice/explore/detail/search/explorer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace pnslice {
namespace detail {

[[nodiscard]] inline reason techniques_behind(const verdict& found) {
  return {method_in_words(found), found.culprits};
}

/// Each `explain` adds reasons, and returns whether they are complete.
class reason_finder {
public:
  reason_finder(const petri_net& net, const verdict& found, const limits& bounds,
                const reason_options& options)
      : net_(net), found_(found), words_(net, options.name_of), meter_(bounds, most_work) {}

  [[nodiscard]] std::vector<reason> find(const question& asked) && {
    const auto is_complete = within_limits(
        [&] { return std::visit([&](const auto& kind) { return explain(kind); }, asked); });
    if (!is_complete.known() || !is_complete.value())
      reasons_.push_back(
          {what_was_searched(net_, "the net", found_, meter_.remaining()), found_.culprits});
    return std::move(reasons_);
  }

private:
  static constexpr std::uint64_t most_work = 400'000'000;

  [[nodiscard]] bool is_true() const { return found_.value == verdict::value_type(true); }

  bool explain(const formula& given) {
    const formula f = over_places(net_, given);
    if (f.kind() == formula::op::maximum)
      return explain_bound(f);
    if (fragment_of(f) == fragment::state)
      return explain_reached(is_true() ? f : !f, firing_sequence());
    const std::optional<reachability_goal> wanted = goal_in_any_logic(f);
    if (!wanted)
      return explain_endless_run();
    if (wanted->holds_if_reached != is_true())
      return explain_unreachable(net_, wanted->goal, "");
    return explain_reached(wanted->goal, found_.witness) ||
           (found_.witness && explain_reached(wanted->goal, std::nullopt));
  }

  /// Whether a deadlock at its end is all there is to say is not known, so the method follows.
  bool explain_endless_run() {
    if (found_.witness && found_.cycle && found_.cycle->empty())
      explain_reached(formula::deadlock(), found_.witness);
    else if (found_.witness && found_.cycle)
      reasons_.push_back({words_.after(*found_.witness) + ", " + words_.steps(*found_.cycle) +
                          " can repeat for ever"});
    return false;
  }

  bool explain(examination wanted) {
    using enum examination;
    if (wanted == reachability_deadlock || wanted == one_safe)
      return explain(formula_for(net_, wanted));
    if (wanted == liveness && !is_true() && found_.culprits.empty() && found_.witness)
      return explain_reached(formula::deadlock(), found_.witness);
    if (found_.culprits.empty() || wanted < quasi_liveness)
      return false;
    const node_id culprit = found_.culprits[0];
    const firing_sequence run = found_.witness.value_or(firing_sequence());
    const formula goal = culprit.is_place()
                             ? formula::compare({{culprit.place()}}, comparison::unequal,
                                                net_.initial_tokens(culprit.place()))
                             : over_places(net_, formula::fireable(culprit.transition()));
    const bool is_shown = explain_unreachable(with_marking(net_, replay(net_, run)), goal,
                                              run.empty() ? "" : "from then on, ");
    reasons_.insert(reasons_.begin(),
                    {(run.empty() ? "" : words_.after(run) + ", ") + words_.name(culprit) +
                         (culprit.is_place() ? " never changes" : " can never fire"),
                     {culprit}});
    return is_shown;
  }

  bool explain(net_property wanted) {
    using enum net_property;
    if (wanted == deadlock_free)
      return explain(formula::invariant(!formula::deadlock()));
    if (wanted == safe || wanted == simply_live)
      return explain(wanted == safe ? examination::one_safe : examination::quasi_liveness);
    return wanted == strongly_live && explain(examination::liveness);
  }

  bool explain_reached(const formula& goal, std::optional<firing_sequence> run) {
    if (!run) {
      const answer<verdict> shown = portfolio{.options = {.work_budget = most_work}}.check(
          net_, formula::reachable(goal), meter_.remaining());
      if (!shown.known() || !(run = shown.value().witness))
        return false;
    }
    const marking tokens = replay(net_, *run);
    if (!holds_in(net_, tokens, goal))
      return false;
    reasons_.push_back(words_.reached(*run, tokens, goal));
    if (mentions(goal, formula::op::deadlock) && holds_in(net_, tokens, formula::deadlock()))
      std::ranges::move(words_.stuck(tokens), std::back_inserter(reasons_));
    return true;
  }

  bool explain_unreachable(const petri_net& start, const formula& goal, std::string_view when) {
    const auto facts = certifier(start, goal, meter_).find();
    if (facts && facts->empty())
      reasons_.push_back({std::string(reason_wording::rules_itself_out)});
    for (const net_fact& each : facts.value_or(std::vector<net_fact>()))
      reasons_.push_back(words_.stated(each, start, when));
    return facts.has_value();
  }

  bool explain_bound(const formula& bound) {
    const wide_int* const value = std::get_if<wide_int>(&found_.value);
    if (value == nullptr)
      return explain_pump(bound);
    const auto sum_is = [&](comparison how) {
      return formula::compare(bound.terms(), how, *value - bound.constant());
    };
    const bool is_reached = explain_reached(sum_is(comparison::equal), std::nullopt);
    return explain_unreachable(net_, sum_is(comparison::greater), "") && is_reached;
  }

  bool explain_pump(const formula& bound) {
    const compact_net compact(net_, whole(net_));
    explorer all(compact, meter_);
    search_tree tree(meter_);
    if (all.run([&](const explorer::visit& node) {
          tree.extend(node.state, node.transitions, node.targets);
          return true;
        }) != explorer::status::unbounded)
      return false;
    const firing_sequence start = tree.path_to(all.pump_start());
    const firing_sequence run = tree.path_to(all.pump().first);
    const marking before = replay(net_, start);
    const marking after = replay(net_, run);
    const wide_int gain = value_of(bound.terms(), after) - value_of(bound.terms(), before);
    if (gain <= 0 || !std::ranges::equal(before, after, std::less_equal{}))
      return false;
    reasons_.push_back({fmt::format(
        "{}, {} can repeat for ever, and each time adds {} to {}", words_.after(start),
        words_.steps(std::span(run).subspan(start.size())), gain, words_.sum(bound.terms()))});
    return true;
  }

  const petri_net& net_;
  const verdict& found_;

  reason_wording words_;
  budget meter_;
  std::vector<reason> reasons_;
};

template <std::invocable Find>
[[nodiscard]] std::vector<reason> reasons_or_techniques(const verdict& found, Find find) {
  answer<std::vector<reason>> reasons = within_limits(find);
  return reasons.known() ? std::move(reasons).value() : std::vector{techniques_behind(found)};
}

} // namespace detail

PNSLICE_API std::vector<reason> reasons_for(const petri_net& net, const question& asked,
                                            const verdict& found, const limits& bounds,
                                            const reason_options& options) {
  return detail::reasons_or_techniques(
      found, [&] { return detail::reason_finder(net, found, bounds, options).find(asked); });
}

PNSLICE_API std::vector<reason> reasons_for(const coloured_net& net, const question& asked,
                                            const verdict& found, const limits& bounds) {
  constexpr std::size_t most_items = 200'000;
  const budget clock(bounds);
  const formula* const f = std::get_if<formula>(&asked);
  if (f == nullptr)
    return {detail::techniques_behind(found)};
  const answer<unfolded_net> made =
      unfold(net, {.merge_symmetric = false, .most_items = most_items}, bounds);
  if (!made.known())
    return {detail::techniques_behind(found)};
  const unfolded_net& plain = made.value();
  const node_speller spelt(net.shape());
  const auto name_of = [&](node_id node) {
    if (node.is_place())
      return net.format_token(plain.origin(node.place()), plain.colours[index(node.place())]);
    const transition_id t = plain.origin(node.transition());
    return spelt.among_its_kind(t) +
           net.format_binding(t, plain.bindings[index(node.transition())]);
  };
  std::vector<reason> reasons = detail::reasons_or_techniques(found, [&] {
    formula translated(true);
    detail::with_size_limit([&] { translated = plain.translate(*f); });
    const std::optional<run> steps =
        found.witness ? plain.lower({*found.witness, found.bindings}) : std::nullopt;
    return reasons_for(
        plain.net, translated,
        {found.value, steps ? std::optional(steps->transitions) : std::nullopt, found.techniques},
        clock.remaining(), {name_of});
  });
  for (reason& each : reasons)
    each.nodes.clear();
  return reasons;
}

} // namespace pnslice

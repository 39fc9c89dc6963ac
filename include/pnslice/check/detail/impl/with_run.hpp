// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/shortest_run.hpp>
#include <pnslice/check/portfolio.hpp>
#include <pnslice/check/techniques/diagrams.hpp>
#include <pnslice/check/techniques/lassos.hpp>
#include <pnslice/check/techniques/probes.hpp>
#include <pnslice/check/techniques/product.hpp>
#include <pnslice/check/techniques/unfolding.hpp>
#include <pnslice/check/with_run.hpp>

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

namespace pnslice {
namespace detail {

/// Hands the walks the start of a run that is known.
struct known_start {
  static constexpr std::string_view name = "known_start";
  static constexpr bool takes_colours = true;
  const petri_net* net;
  const verdict* found;

  [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& /*meter*/) const {
    if (&asked.net() == net && found->witness)
      asked.shared<run_guides>().runs.push_back({*found->witness, found->bindings});
    return nullptr;
  }
};

/// Probes for any CTL, so that one path can go through Boolean operators too.
struct whole_probes {
  static constexpr std::string_view name = "probes";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    return std::make_unique<probes_job>(asked, meter);
  }
};

inline verdict seek_run(const petri_net& net, const coloured_net* coloured, const formula& f,
                        verdict found, const limits& bounds) {
  constexpr std::uint64_t most_work = 400'000'000;
  const bool* const value = std::get_if<bool>(&found.value);
  const std::optional<run_goal> ltl = run_goal_of(f);
  const bool has_goal = fragment_of(f) == fragment::reachability;
  if (value == nullptr || !has_witness(f, *value) || (has_goal && found.witness) ||
      (ltl ? found.cycle.has_value() : fragment_of(f) > fragment::ctl))
    return found;

  // A run in hand may be that of a simpler formula, and then shows less.
  portfolio tool{
      {known_start{&net, &found}, whole_probes{}, techniques::diagrams{}, techniques::unfolding{}},
      {.work_budget = found.witness && !ltl ? most_work / 8 : most_work,
       .reduction_effort = std::nullopt}};
  if (has_goal)
    tool.techniques = builtin_techniques();
  if (ltl)
    tool.techniques = {known_start{&net, &found}, techniques::lassos{true},
                       techniques::product{true}, techniques::unfolding{}};
  // Negated twice, a conjunction is not split into operands that may need no run.
  const question asked = ltl && !ltl->holds_if_found ? !ltl->wanted : f;
  const budget clock(bounds);
  answer<verdict> shown = coloured != nullptr
                              ? tool.check_coloured(*coloured, {&asked, 1}, bounds)[0]
                              : tool.check(net, asked, bounds);
  if (!shown.known() && !found.witness && !has_goal && coloured == nullptr) {
    const reduced_net small = reduce(net, f, clock.remaining());
    if (!small.verdict && !small.uses.empty())
      if (shown = tool.check(small.net, small.formula, clock.remaining()); shown.known())
        shown = lifted(std::move(shown).value(), small, net, f);
  }
  if (!shown.known() || !shown.value().witness || shown.value().value != found.value)
    return found;
  verdict whole = std::move(shown).value();
  whole.techniques = std::move(found.techniques);
  whole.warning = std::move(found.warning);
  whole.states = found.states;
  return whole;
}

/// `shorten(goal)` puts the run into the verdict.
template <std::invocable<const formula&> Shorten>
answer<verdict> seek_shortest(const formula& f, verdict& found, Shorten shorten) {
  const bool* const value = std::get_if<bool>(&found.value);
  if (value == nullptr || !has_witness(f, *value))
    return found;
  if (fragment_of(f) != fragment::reachability)
    return unknown{unknown::cause::unsupported,
                   "a shortest run is found only for EF and AG of a condition"};
  return within_limits([&] {
    shorten(goal_of(f).goal);
    return found;
  });
}

} // namespace detail

PNSLICE_API answer<verdict> with_shortest_run(const petri_net& net, const formula& f, verdict found,
                                              const limits& bounds) {
  budget meter(bounds);
  return detail::seek_shortest(f, found, [&](const formula& goal) {
    found.witness = detail::shortest_run(net, goal, found.witness, meter);
  });
}

PNSLICE_API answer<verdict> with_shortest_run(const coloured_net& net, const formula& f,
                                              verdict found, const limits& bounds) {
  budget meter(bounds);
  return detail::seek_shortest(f, found, [&](const formula& goal) {
    const answer<unfolded_net> plain = unfold(net, unfolding_for(net, f), meter.remaining());
    if (!plain.known())
      throw search_stopped{plain.failure()};
    coloured_run run = plain.value().lift(detail::shortest_run(
        plain.value().net, plain.value().translate(goal), std::nullopt, meter));
    found.witness = std::move(run.transitions);
    found.bindings = std::move(run.bindings);
  });
}

PNSLICE_API verdict with_run(const petri_net& net, const formula& f, verdict found,
                             const limits& bounds) {
  return detail::seek_run(net, nullptr, f, std::move(found), bounds);
}

PNSLICE_API verdict with_run(const coloured_net& net, const formula& f, verdict found,
                             const limits& bounds) {
  return detail::seek_run(net.shape(), &net, f, std::move(found), bounds);
}

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/shortest_run.hpp>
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

/// Asks again, with the techniques that give whole runs.
inline answer<verdict> ask_for_run(const petri_net& net, const coloured_net* coloured,
                                   const formula& f, const verdict& found, const budget& clock) {
  constexpr std::uint64_t most_work = 400'000'000;
  const std::optional<run_goal> ltl = run_goal_of(f);
  const bool has_goal = fragment_of(f) == fragment::reachability;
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
  const limits bounds = clock.remaining();
  answer<verdict> shown = coloured != nullptr
                              ? std::move(tool.check_coloured(*coloured, {&asked, 1}, bounds)[0])
                              : tool.check(net, asked, bounds);
  if (shown.known() || found.witness || has_goal || coloured != nullptr)
    return shown;
  const reduced_net small = reduce(net, f, clock.remaining());
  if (small.verdict || small.uses.empty())
    return shown;
  shown = tool.check(small.net, small.formula, clock.remaining());
  if (!shown.known())
    return shown;
  return lifted(std::move(shown).value(), small, net, f, bounds.memory);
}

/// Why a search for a run has ended with this answer, and without one.
[[nodiscard]] inline unknown why_no_run(const answer<verdict>& shown, const formula& f,
                                        const limits& bounds) {
  using enum unknown::cause;
  if (!shown.known() && shown.failure().why == work_limit)
    return {work_limit, "a few seconds of search found none"};
  if (!shown.known() && shown.failure().why != unsupported)
    return shown.failure();
  if (fragment_of(f) != fragment::reachability)
    return {unsupported, "the techniques that decide this formula give no run"};
  if (longest_run(bounds.memory) < longest_run(std::nullopt))
    return {memory_limit, "no run was found that is short enough for the memory limit"};
  return {work_limit, "no run was found that is short enough to write out"};
}

inline verdict seek_run(const petri_net& net, const coloured_net* coloured, const formula& f,
                        verdict found, const limits& bounds) {
  const bool* const value = std::get_if<bool>(&found.value);
  if (value == nullptr || !has_witness(f, *value) ||
      (fragment_of(f) == fragment::reachability && found.witness) ||
      (run_goal_of(f) ? found.cycle.has_value() : fragment_of(f) > fragment::ctl))
    return found;

  budget clock(bounds);
  answer<verdict> shown = within_limits([&] {
    answer<verdict> again = ask_for_run(net, coloured, f, found, clock);
    if (!again.known() || !again.value().witness)
      clock.check_limits(); // A proof without a run may be all that there was time for.
    if (!again.known())
      throw search_stopped{again.failure()};
    return std::move(again).value();
  });
  if (!shown.known() || !shown.value().witness || shown.value().value != found.value) {
    if (!found.witness)
      found.missing_run = why_no_run(shown, f, bounds);
    return found;
  }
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
    return std::move(found);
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

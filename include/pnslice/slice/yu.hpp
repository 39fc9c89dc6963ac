// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/local_numbering.hpp>
#include <pnslice/slice/closures.hpp>
#include <pnslice/slice/detail/sdg_walk.hpp>
#include <pnslice/slice/policy.hpp>

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {
namespace detail {

/// The first way into `targets` that the forward closure finds; empty if there is none.
/// Transitions of one round are told apart by their ids.
template <marked_net Net>
[[nodiscard]] slice earliest_path(slice_engine<Net>& engine, const slice& closure,
                                  const place_set& targets) {
  struct arrival {
    std::uint32_t round = 0; // 0 until there is one.
    transition_id through{};
  };
  const Net& net = engine.net();
  std::uint32_t round = 0;
  const auto improve = [&](arrival& best, transition_id t) {
    if (best.round == 0 || (best.round == round && has_lesser_id(net, t, best.through)))
      best = {round, t};
  };
  std::vector<transition_id> producers;
  for (const place_id p : targets)
    net.for_each_producer(p,
                          [&](transition_id t, token_count /*weight*/) { producers.push_back(t); });
  const transition_set arriving(std::move(producers));

  const local_numbering<place_id> number({closure.places.begin(), closure.places.end()});
  std::vector<arrival> arrivals(closure.places.size()); // Of unmarked places only.
  arrival goal;
  const auto note_round = [&](std::vector<transition_id>& ready) {
    ++round;
    for (const transition_id t : ready)
      if (arriving.contains(t))
        improve(goal, t);
    if (goal.round != 0)
      ready.clear();
    for (const transition_id t : ready)
      net.for_each_output(t, [&](place_id p, token_count /*weight*/) {
        if (const auto at = number.find(p); at && net.initial_tokens(p) == 0)
          improve(arrivals[*at], t);
      });
  };
  (void)engine.forward_in_rounds(marked_among(net, closure.places), closure.transitions,
                                 note_round);
  if (goal.round == 0)
    return {};

  std::vector<transition_id> steps{goal.through};
  for (std::size_t next = 0; next < steps.size(); ++next)
    net.for_each_input(steps[next], [&](place_id p, token_count /*weight*/) {
      if (const arrival first = std::exchange(arrivals[number(p)], {}); first.round != 0)
        steps.push_back(first.through);
    });
  slice path{{}, transition_set(std::move(steps))};
  net.for_each_output(goal.through, [&](place_id p, token_count /*weight*/) {
    if (targets.contains(p))
      path.places.insert(p);
  });
  return path;
}

} // namespace detail

/// Yu et al.: a walk over the structural dependency graph of the backward closure, in which each
/// node follows one transition. If the walk misses the criterion, the earliest way there is added,
/// so any nodes that it returns connect the initial tokens to the criterion.
/// Close to linear in the backward closure, unless many input sets of three or more places overlap.
struct yu {
  static constexpr std::string_view name = "yu";
  static constexpr preservation preserves = preservation::nothing;

  template <marked_net Net>
  [[nodiscard]] slice operator()(slice_engine<Net>& engine, const criterion& wanted) const {
    const place_set targets = wanted.places();
    const slice closure = engine.backward(detail::all_high(wanted));
    slice walked = detail::walk_sdg(engine, closure);
    if (detail::may_have_inhibitors(engine.net())) // The walk has the other guards.
      walked = engine.with_guards(std::move(walked));

    // Only a miss pays for a set of the producers: sorting them can cost more than the walk.
    bool arrived = false;
    for (const place_id p : targets)
      engine.net().for_each_producer(p, [&](transition_id t, token_count /*weight*/) {
        arrived = arrived || walked.transitions.contains(t);
      });
    if (arrived)
      return walked;
    const slice path = detail::earliest_path(engine, closure, targets);
    return path.empty() ? path : walked | engine.with_guards(path);
  }
};

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/core/detail/local_numbering.hpp>
#include <pnslice/slice/closures.hpp>
#include <pnslice/slice/detail/input_sets.hpp>
#include <pnslice/slice/policy.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {
namespace detail {

/// Shorter ids first, then by bytes; by number in a net without ids.
template <transition_arcs Net>
[[nodiscard]] bool has_lesser_id(const Net& net, transition_id a, transition_id b) {
  if constexpr (named_net<Net>) {
    const auto& first = net.id(a);
    const auto& second = net.id(b);
    const std::string_view x = first;
    const std::string_view y = second;
    return x.size() != y.size() ? x.size() < y.size() : x < y;
  } else {
    return a < b;
  }
}

/// Adds the nodes that a reached one leads to.
using follow_set = std::function<void(input_sets::node, std::vector<input_sets::node>&)>;

[[nodiscard]] PNSLICE_API std::vector<std::uint8_t>
reached_sets(const input_sets& sets, std::vector<input_sets::node> fresh, const follow_set& follow);

/// The places that Yu's walk reaches, and the transitions that it follows.
template <marked_net Net>
[[nodiscard]] slice walk_sdg(const Net& net, const slice& closure) {
  const input_sets sets(net, closure);
  std::vector<std::optional<transition_id>> followed(sets.size());
  auto inputs = sets.inputs_of_transitions().begin();
  for (const transition_id t : closure.transitions)
    if (auto& least = followed[*inputs++]; !least || has_lesser_id(net, t, *least))
      least = t;

  std::vector<input_sets::node> marked;
  for (input_sets::node set = 0; set < sets.size(); ++set)
    if (std::ranges::all_of(sets.members(set),
                            [&](auto p) { return net.initial_tokens(sets.place(p)) != 0; }))
      marked.push_back(set);
  std::vector<std::uint8_t> is_fed(sets.single_count());
  const std::vector<std::uint8_t> reached = reached_sets(
      sets, std::move(marked), [&](input_sets::node set, std::vector<input_sets::node>& next) {
        if (followed[set])
          net.for_each_output(*followed[set], [&](place_id p, token_count /*weight*/) {
            if (const auto single = sets.find_single(p);
                single && std::exchange(is_fed[*single], 1) == 0)
              next.push_back(*single);
          });
      });

  slice walked = closure;
  input_sets::node single = 0;
  id_set_access::erase_if(walked.places, [&](place_id /*p*/) { return reached[single++] == 0; });
  inputs = sets.inputs_of_transitions().begin();
  id_set_access::erase_if(walked.transitions, [&](transition_id t) {
    const input_sets::node set = *inputs++;
    return reached[set] == 0 || followed[set] != t;
  });
  return walked;
}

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
  const auto improve = [&](arrival& best, arrival next) {
    if (best.round == 0 ||
        (best.round == next.round && has_lesser_id(net, next.through, best.through)))
      best = next;
  };
  const local_numbering<place_id> number({closure.places.begin(), closure.places.end()});
  std::vector<arrival> arrivals(closure.places.size()); // Of unmarked places only.
  arrival goal;
  std::uint32_t latest = 0; // Rounds come in order.
  (void)engine.forward(marked_among(net, closure.places), closure.transitions,
                       [&](transition_id t) {
                         if (latest > goal.round && goal.round != 0)
                           return false;
                         std::uint32_t round = 1;
                         net.for_each_input(t, [&](place_id p, token_count /*weight*/) {
                           round = std::max(round, arrivals[number(p)].round + 1);
                         });
                         if (latest = round; goal.round != 0 && round > goal.round)
                           return false;
                         net.for_each_output(t, [&](place_id p, token_count /*weight*/) {
                           if (targets.contains(p))
                             improve(goal, {round, t});
                           if (const auto at = number.find(p); at && net.initial_tokens(p) == 0)
                             improve(arrivals[*at], {round, t});
                         });
                         return true;
                       });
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
    slice walked = detail::walk_sdg(engine.net(), closure);

    bool arrived = false;
    for (const place_id p : targets)
      engine.net().for_each_producer(p, [&](transition_id t, token_count /*weight*/) {
        arrived = arrived || walked.transitions.contains(t);
      });
    if (arrived)
      return engine.with_guards(std::move(walked));
    const slice path = detail::earliest_path(engine, closure, targets);
    return path.empty() ? path : engine.with_guards(walked | path);
  }
};

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/slice/detail/impl/yu.hpp>
#endif

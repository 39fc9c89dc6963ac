// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/firing.hpp>
#include <pnslice/reduce/step.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice {

namespace detail {

class map_writer;
class stored_map;

struct way_back {
  struct postponed_step {
    std::vector<place_arcs> arcs;
    recipe source;
  };

  recipe_book recipes;
  std::vector<recipe> transitions;
  /// What leads to the reduced net's initial marking.
  std::vector<recipe> opening;
  /// What may still fire in the original when the reduced net is dead.
  std::vector<postponed_step> postponed;
  bool seeks_deadlock = false;
};

} // namespace detail

/// Says what each node of a reduced net stands for in the original.
class reduction_map {
public:
  [[nodiscard]] place_id operator()(place_id p) const { return places_.at(index(p)); }

  /// The transitions that `t` fires, in their order.
  [[nodiscard]] firing_sequence operator()(transition_id t) const {
    firing_sequence steps;
    parts_.recipes.append(parts_.transitions.at(index(t)), steps);
    return steps;
  }

  /// Turns a run of the reduced net into one of the original that shows the same: it reaches the
  /// goal, or a deadlock, if the given run does. Nothing if that takes over `most_steps` or 2^22
  /// steps, or overflows a place that the reduction removed.
  template <marked_net Net>
  [[nodiscard]] std::optional<firing_sequence> witness(const Net& original,
                                                       std::span<const transition_id> run,
                                                       std::size_t most_steps = longest) const {
    return translated(original, run, parts_.seeks_deadlock, most_steps);
  }

  /// The same for a run and the cycle that follows it, which is empty after a deadlock.
  template <marked_net Net>
  [[nodiscard]] std::optional<std::pair<firing_sequence, firing_sequence>>
  lasso(const Net& original, std::span<const transition_id> run,
        std::span<const transition_id> cycle, std::size_t most_steps = longest) const {
    std::optional<firing_sequence> start = translated(original, run, cycle.empty(), most_steps);
    firing_sequence steps;
    if (!start || !append(cycle, steps, most_steps))
      return std::nullopt;
    return std::pair(std::move(*start), std::move(steps));
  }

private:
  friend reducible_net;
  friend detail::map_writer;
  friend detail::stored_map;

  static constexpr std::size_t longest = detail::recipe_book::longest;

  bool append(detail::recipe next, token_count times, firing_sequence& steps,
              std::size_t most) const {
    if (wide_int{parts_.recipes.length(next)} * times + steps.size() > std::min(most, longest))
      return false;
    for (; times != 0; --times)
      parts_.recipes.append(next, steps);
    return true;
  }

  bool append(std::span<const transition_id> run, firing_sequence& steps, std::size_t most) const {
    return std::ranges::all_of(run, [&](transition_id t) {
      return append(parts_.transitions.at(index(t)), 1, steps, most);
    });
  }

  template <marked_net Net>
  [[nodiscard]] std::optional<firing_sequence> translated(const Net& original,
                                                          std::span<const transition_id> run,
                                                          bool ends_dead, std::size_t most) const
      try {
    firing_sequence steps;
    if (!std::ranges::all_of(parts_.opening,
                             [&](detail::recipe each) { return append(each, 1, steps, most); }) ||
        !append(run, steps, most))
      return std::nullopt;

    marking tokens = replay(original, steps);
    for (auto late = parts_.postponed.rbegin(); ends_dead && late != parts_.postponed.rend();
         ++late) {
      const std::size_t fired = steps.size();
      if (!append(late->source, times_enabled(late->arcs, tokens), steps, most))
        return std::nullopt;
      for (const transition_id t : std::span(steps).subspan(fired))
        fire(original, tokens, t);
    }
    return steps;
  } catch (const token_overflow&) {
    return std::nullopt;
  }

  /// How often in a row a step with these arcs can fire.
  static token_count times_enabled(std::span<const place_arcs> arcs, const marking& tokens) {
    token_count times = detail::most_tokens;
    for (const place_arcs& each : arcs)
      times = std::min(times, each.times_allowed(tokens[index(each.place)]));
    return times;
  }

  std::vector<place_id> places_;
  detail::way_back parts_;
};

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/shortest_run.hpp>
#include <pnslice/workflow/detail/cores/run_player.hpp>
#include <pnslice/workflow/detail/cores/subnets.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The run's transitions and the named nodes, with their guards. Where the formula could tell, the
/// run ends in a deadlock there only if it does in the net.
[[nodiscard]] inline slice nodes_of_run(subnets& parts, const run& steps, const slice& named,
                                        const formula& f) {
  slice nodes = named | slice{{}, transition_set(steps.transitions)};
  if (!steps.cycle_start && mentions(f, formula::op::deadlock)) {
    run_player player(parts.net(),
                      parts.coloured() != nullptr ? parts.coloured()->colours() : nullptr);
    player.fire_all(steps);
    const auto is_enabled = [&](transition_id t) { return player.holds(formula::fireable(t)); };
    const auto all = transitions(parts.net());
    if (const auto enabled = std::ranges::find_if(all, is_enabled);
        enabled != all.end() && std::ranges::none_of(nodes.transitions, is_enabled))
      nodes.transitions.insert(*enabled);
  }
  return parts.completed(std::move(nodes));
}

/// Looks for a run of a plain net that shows a verdict with fewer nodes than one in hand.
class run_search {
public:
  run_search(subnets& parts, formula asked, bool value, const slice& named, run first)
      : parts_(parts), asked_(std::move(asked)), value_(value), named_(parts.completed(named)),
        best_(std::move(first)), nodes_(nodes_of_run(parts, best_, named_, asked_)) {}

  /// Takes the run if it is better, and shows the verdict in the net.
  void consider(run other) {
    if (const std::optional<reachability_goal> wanted = goal_in_any_logic(asked_)) {
      // Its end is what the reasons speak of.
      run_player player(parts_.net(), nullptr);
      if (other.cycle_start || !player.fire_all(other) || !player.holds(wanted->goal))
        return;
    } else if (!run_shows(parts_.net(), nullptr, other, asked_, value_)) {
      return;
    }
    slice nodes = nodes_of_run(parts_, other, named_, asked_);
    if (std::pair(nodes.size(), other.transitions.size()) <
        std::pair(nodes_.size(), best_.transitions.size())) {
      best_ = std::move(other);
      nodes_ = std::move(nodes);
    }
  }

  void consider_the_shortest_to(const formula& goal) {
    constexpr std::uint64_t most_work = 1'000'000;
    if (nodes_ != named_)
      if (auto shortest = parts_.metered(most_work, [&](budget& meter) {
            return std::optional(shortest_run(parts_.net(), goal, std::nullopt, meter));
          }))
        consider({std::move(*shortest)});
  }

  [[nodiscard]] run find() && {
    transition_set tried;
    for (std::size_t before = 0; before != nodes_.size();) {
      before = nodes_.size();
      for (const transition_id t : rarest_first())
        if (nodes_.contains(t) && !tried.contains(t) && !is_needed(t)) {
          tried.insert(t);
          try_without(t);
        }
    }
    return std::move(best_);
  }

private:
  static constexpr std::uint64_t work_for_a_subnet = 200'000;

  [[nodiscard]] std::vector<transition_id> rarest_first() const {
    std::map<transition_id, std::size_t> uses;
    for (const transition_id t : best_.transitions)
      ++uses[t];
    const transition_set own = nodes_.transitions - named_.transitions;
    std::vector<transition_id> order(own.begin(), own.end());
    std::ranges::stable_sort(order, {}, [&](transition_id t) { return uses[t]; });
    return order;
  }

  /// Whether it alone fills a place that the run starts without and needs. Another way may exist,
  /// but it is seldom worth a question.
  [[nodiscard]] bool is_needed(transition_id t) const {
    const petri_net& net = parts_.net();
    bool is_alone = false;
    net.for_each_output(t, [&](place_id p, token_count /*weight*/) {
      std::size_t raisers = 0;
      net.for_each_raiser(
          p, [&](transition_id other) { raisers += nodes_.contains(other) ? 1U : 0U; });
      is_alone = is_alone || (raisers == 1 && net.initial_tokens(p) == 0 && nodes_.contains(p));
    });
    return is_alone;
  }

  void try_without(transition_id t) {
    slice rest = nodes_;
    rest.transitions = rest.transitions - transition_set{t};
    if (const std::optional<verdict> found = parts_.ask(rest, asked_, work_for_a_subnet))
      if (std::optional<run> other = found->whole_run())
        consider(std::move(*other));
  }

  subnets& parts_;
  formula asked_;
  bool value_;
  slice named_;
  run best_;
  slice nodes_;
};

} // namespace pnslice::detail

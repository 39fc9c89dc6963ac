// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/formula_check.hpp>
#include <pnslice/check/detail/reachability_graph.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// The four numbers of the StateSpace examination, in the order of `examination`.
using state_space_figures = std::array<verdict::value_type, 4>;

[[nodiscard]] inline state_space_figures count_states(const search_context& search) {
  explorer all(search.net, search.meter);
  wide_int edges = 0;
  wide_int most_in_all = 0;
  const auto status = all.run([&](const explorer::visit& node) {
    edges += node.targets.size();
    most_in_all = std::max(most_in_all, node.here.total());
    return true;
  });
  if (status == explorer::status::unbounded)
    return {unbounded{}, unbounded{}, unbounded{}, unbounded{}};
  return {wide_int{all.states().size()}, edges, wide_int{all.states().here().peak()}, most_in_all};
}

[[nodiscard]] inline verdict check_one_safe(const search_context& search) {
  std::vector<formula> crowded;
  for (const place_id p : id_range<place_id>(search.net.place_count()))
    crowded.push_back(formula::compare({{p}}, comparison::greater, 1));
  verdict found = negated(search.reach({formula::op::disjunction, std::move(crowded)}));
  if (found.witness) {
    cursor here(search.net, search.meter);
    for (const transition_id t : *found.witness)
      here.fire(index(t));
    found.culprits = {here.fullest_place()};
  }
  return found;
}

/// Finds out which transitions can ever fire, as far as a question needs to know.
class firing_census {
public:
  explicit firing_census(const search_context& search)
      : search_(search), fires_(search.net.transition_count()), changes_(search.net.place_count()) {
  }

  [[nodiscard]] bool fires(std::uint32_t t) const noexcept { return fires_[t] != 0; }
  [[nodiscard]] bool changes(std::uint32_t p) const noexcept { return changes_[p] != 0; }

  /// Afterwards, no transition that is still `wanted` can ever fire.
  void run(const std::function<bool(std::uint32_t)>& wanted) {
    const auto open_goals = [&] {
      std::vector<formula> goals;
      for (std::uint32_t t = 0; t < fires_.size(); ++t)
        if (!fires(t) && wanted(t))
          goals.push_back(enabling(t));
      search_.meter.spend(search_.net.guards.item_count());
      return goals;
    };
    // Plain exploration meets many transitions at a time, and settles a small net. A search for the
    // rest does better in a large one. The two take turns.
    std::optional<explorer> all(std::in_place, search_.net, search_.meter);
    for (std::uint64_t turn = first_turn;; turn = std::min(turn + turn / 4, longest_turn)) {
      const auto status =
          all ? all->run([&](const explorer::visit& node) { return note(node.here); }, turn)
              : explorer::status::paused;
      if (status == explorer::status::finished)
        return;
      if (status == explorer::status::unbounded || (all && all->states().size() > most_explored))
        all.reset();
      std::vector<formula> goals = open_goals();
      const auto found = reachability(search_.net, {formula::op::disjunction, std::move(goals)},
                                      search_.options, search_.meter)
                             .run(all ? turn : budget::endless);
      if (found && !std::get<bool>(found->value))
        return;
      if (found && !found->witness)
        return cover();
      if (found)
        follow(*found->witness);
    }
  }

private:
  static constexpr std::uint64_t first_turn = 1'000'000;
  static constexpr std::uint64_t longest_turn = 1'000'000'000;
  static constexpr std::uint32_t most_explored = 2'000'000;

  [[nodiscard]] formula enabling(std::uint32_t t) const {
    std::vector<formula> guards;
    for (const compact_net::guard& guard : search_.net.guards[t])
      guards.push_back(formula::compare({{place_id{guard.place}}},
                                        guard.inhibits ? comparison::less : comparison::at_least,
                                        guard.weight));
    return {formula::op::conjunction, std::move(guards)};
  }

  bool note(const cursor& here) {
    search_.meter.spend(here.enabled().size());
    for (const std::uint32_t t : here.enabled())
      if (std::exchange(fires_[t], 1) == 0)
        for (const compact_net::change& change : search_.net.changes[t])
          changes_[change.place] = 1;
    return true;
  }

  /// Notes what a witness passes, and then walks on, since rare transitions come in groups.
  void follow(const firing_sequence& witness) {
    constexpr std::uint64_t further_steps = 2000;
    cursor here(search_.net, search_.meter);
    for (const transition_id t : witness) {
      note(here);
      here.fire(index(t));
    }
    for (std::uint64_t step = 0; note(here) && step < further_steps && !here.enabled().empty();
         ++step)
      here.fire(here.enabled()[scramble(++steps_taken_) % here.enabled().size()]);
  }

  void cover() {
    explorer(search_.net, search_.meter, explorer::mode::covering)
        .run([&](const explorer::visit& node) { return note(node.here); });
  }

  const search_context& search_;
  std::vector<std::uint8_t> fires_;
  std::vector<std::uint8_t> changes_;
  std::uint64_t steps_taken_ = 0;
};

[[nodiscard]] inline verdict check_quasi_liveness(const search_context& search) {
  firing_census census(search);
  census.run([](std::uint32_t /*t*/) { return true; });
  for (std::uint32_t t = 0; t < search.net.transition_count(); ++t)
    if (!census.fires(t))
      return {false, {}, "EXPLICIT", {transition_id{t}}};
  return {true, {}, "EXPLICIT"};
}

[[nodiscard]] inline verdict check_stable_marking(const search_context& search) {
  const compact_net& net = search.net;
  const auto some_place = [&](auto is_stable) {
    return std::ranges::any_of(id_range<place_id>(net.place_count()),
                               [&](place_id p) { return is_stable(index(p)); });
  };
  if (some_place(
          [&](std::uint32_t p) { return net.raisers[p].empty() && net.lowerers[p].empty(); }))
    return {true, {}, "TOPOLOGICAL"};
  firing_census census(search);
  census.run([&](std::uint32_t t) {
    return std::ranges::any_of(net.changes[t], [&](const compact_net::change& change) {
      return !census.changes(change.place);
    });
  });
  return {some_place([&](std::uint32_t p) { return !census.changes(p); }), {}, "EXPLICIT"};
}

[[nodiscard]] inline verdict check_liveness(const search_context& search) {
  constexpr std::uint64_t work_for_a_deadlock = 20'000'000;
  if (search.net.transition_count() == 0)
    return {true, {}, "TOPOLOGICAL"};
  search_options exact = search.options;
  exact.bloom_filter = false; // It could not say that there is no deadlock.
  if (const auto dead = reachability(search.net, formula::deadlock(), exact, search.meter)
                            .run(work_for_a_deadlock);
      dead && std::get<bool>(dead->value))
    return negated(*dead);
  {
    reachability_graph graph(search.meter);
    const auto status = explorer(search.net, search.meter).run([&](const explorer::visit& node) {
      graph.add(node);
      return true;
    });
    if (status == explorer::status::finished)
      return {!graph.find_lost_transition(graph.condensed(search.meter),
                                          search.net.transition_count(), search.meter),
              {},
              "EXPLICIT"};
  }
  if (verdict all_fire = check_quasi_liveness(search); !std::get<bool>(all_fire.value))
    return all_fire;
  throw search_stopped{{unknown::cause::unsupported,
                        "the net is unbounded, and coverability cannot show that it is live"}};
}

} // namespace pnslice::detail

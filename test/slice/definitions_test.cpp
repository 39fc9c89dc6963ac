// SPDX-License-Identifier: BSL-1.0
// Each slicer against its definition and, by brute force, against its guarantee.
#include "slice/random_case.hpp"
#include "support/catch.hpp"

#include <pnslice/slice/registry.hpp>

#include <map>

using namespace pnslice;
using test::random_case;
using test::state_graph;
namespace oracle = test::oracle;
using oracle::numbers;

namespace {

constexpr unsigned seeds = 1500;

marking projected(const marking& tokens, const numbers& places) {
  marking part;
  for (const std::size_t p : places)
    part.push_back(tokens[p]);
  return part;
}

std::set<std::pair<marking, marking>> visible_steps(const state_graph& graph,
                                                    const numbers& places) {
  std::set<std::pair<marking, marking>> steps;
  for (std::size_t state = 0; state < graph.states.size(); ++state)
    for (const auto& step : graph.steps[state])
      if (std::pair change(projected(graph.states[state], places),
                           projected(graph.states[step.target], places));
          change.first != change.second)
        steps.insert(change);
  return steps;
}

/// Where the states can go by invisible steps and then one visible one, by what is then seen.
std::map<marking, numbers> visible_successors(const state_graph& graph, numbers states,
                                              const numbers& places) {
  const marking seen = projected(graph.states[*states.begin()], places);
  std::map<marking, numbers> successors;
  std::vector<std::size_t> open(states.begin(), states.end());
  for (std::size_t next = 0; next < open.size(); ++next) {
    for (const auto& step : graph.steps[open[next]]) {
      if (const marking then = projected(graph.states[step.target], places); then != seen)
        successors[then].insert(step.target);
      else if (states.insert(step.target).second)
        open.push_back(step.target);
    }
  }
  return successors;
}

bool same_traces(const state_graph& a, const state_graph& b, const numbers& places) {
  std::vector<std::pair<numbers, numbers>> open{{{0}, {0}}};
  std::set<std::pair<numbers, numbers>> seen;
  while (!open.empty()) {
    auto from_a = visible_successors(a, open.back().first, places);
    auto from_b = visible_successors(b, open.back().second, places);
    open.pop_back();
    if (from_a.size() != from_b.size())
      return false;
    for (const auto& [view, states] : from_a) {
      if (!from_b.contains(view))
        return false;
      if (seen.emplace(states, from_b[view]).second)
        open.emplace_back(states, from_b[view]);
    }
  }
  return true;
}

/// Whether `part` can match every marking of `full`, with at least as much on high places and at
/// most as much on low ones.
bool gets_as_far(const state_graph& full, const state_graph& part, const numbers& high,
                 const numbers& low) {
  return std::ranges::all_of(full.states, [&](const marking& goal) {
    return std::ranges::any_of(part.states, [&](const marking& ours) {
      return std::ranges::all_of(high, [&](std::size_t p) { return ours[p] >= goal[p]; }) &&
             std::ranges::all_of(low, [&](std::size_t p) { return ours[p] <= goal[p]; });
    });
  });
}

/// Calls `check` with the state graphs of net and slice, if the slice dropped a transition and they
/// are small. Returns 1 if it did.
template <class Check>
unsigned compare_behaviour(const random_case& given, const oracle::nodes& kept, Check check) {
  const auto full = explore(given.matrices, 100);
  if (!full || full->states.size() < 2 || kept.transitions.size() == given.matrices.transitions())
    return 0;
  const auto part = explore(oracle::restricted(given.matrices, kept));
  REQUIRE(part);
  REQUIRE(check(*full, *part));
  return 1;
}

} // namespace

TEST_CASE("rakow_ctl keeps the markings of its places in their order") {
  unsigned compared = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    const random_case given(seed);
    const oracle::nodes kept = given.sliced(rakow_ctl{});
    REQUIRE(kept == oracle::rakow_ctl(given.matrices, given.targets));
    compared +=
        compare_behaviour(given, kept, [&](const state_graph& full, const state_graph& part) {
          return visible_steps(full, kept.places) == visible_steps(part, kept.places);
        });
  }
  CHECK(compared > 100);
}

TEST_CASE("rakow_safety keeps the traces on the criterion") {
  unsigned compared = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    const random_case given(seed);
    const oracle::nodes kept = given.sliced(rakow_safety{});
    REQUIRE(kept == oracle::rakow_safety(given.matrices, given.targets, given.targets));
    compared +=
        compare_behaviour(given, kept, [&](const state_graph& full, const state_graph& part) {
          return same_traces(full, part, given.targets);
        });
  }
  CHECK(compared > 100);
}

TEST_CASE("rakow_safety with directions gets as far as the net") {
  unsigned compared = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    random_case given(seed);
    numbers high;
    numbers low;
    given.wanted = {};
    for (const std::size_t p : given.targets) {
      const bool up = given.roll.one_in(2);
      (up ? high : low).insert(p);
      given.wanted.add(detail::to_id<place_id>(p), up ? direction::high : direction::low);
    }
    const oracle::nodes kept = given.sliced(rakow_safety{});
    REQUIRE(kept == oracle::rakow_safety(given.matrices, high, low));
    compared +=
        compare_behaviour(given, kept, [&](const state_graph& full, const state_graph& part) {
          return gets_as_far(full, part, high, low);
        });
  }
  CHECK(compared > 100);
}

TEST_CASE("llorens and llorens_maximal keep every way of marking the criterion") {
  unsigned compared = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    const random_case given(seed);
    const oracle::nodes all = oracle::everything(given.matrices);
    REQUIRE(oracle::nodes_of(forward_closure(given.net)) == oracle::forward(given.matrices, all));
    REQUIRE(oracle::nodes_of(backward_closure(given.net, given.wanted.places())) ==
            oracle::backward(given.matrices, given.targets, all));
    const oracle::nodes live = given.sliced(llorens{});
    REQUIRE(live == oracle::llorens(given.matrices, given.targets));
    const oracle::nodes maximal = given.sliced(llorens_maximal{});
    REQUIRE(maximal == oracle::backward(given.matrices, given.targets, live));
    const oracle::nodes& kept = seed % 2 == 0 ? live : maximal;
    compared +=
        compare_behaviour(given, kept, [&](const state_graph& full, const state_graph& part) {
          return gets_as_far(full, part, given.targets, {});
        });
  }
  CHECK(compared > 100);
}

TEST_CASE("llorens_prec is as small as exhaustive search finds") {
  unsigned cut_short = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    const random_case given(seed, 9, 11);
    const oracle::precise_conditions conditions(given.matrices, given.targets);
    const std::size_t least = conditions.least_size();
    for (const llorens_prec policy : {llorens_prec{}, llorens_prec{.work_budget = seed % 300}}) {
      const precise_slice found = compute_slice(given.net, given.wanted, policy);
      const oracle::nodes core = conditions.spanned_by(oracle::nodes_of(found).transitions);
      REQUIRE(oracle::nodes_of(found) == oracle::with_guards(given.matrices, core));
      REQUIRE(conditions.met_by(core));
      REQUIRE((found.optimal || policy.work_budget < 300));
      REQUIRE((!found.optimal || core.size() == least));
      cut_short += found.optimal ? 0 : 1;
    }
  }
  CHECK(cut_short > 100);
}

TEST_CASE("yu follows its walk and always holds a path") {
  unsigned completed = 0;
  for (unsigned seed = 0; seed < 2 * seeds; ++seed) {
    CAPTURE(seed);
    const random_case given(seed, 9, 25);
    const oracle::nodes kept = given.sliced(yu{});
    const oracle::nodes walked = oracle::yu_walk(given.matrices, given.targets);
    REQUIRE(kept == oracle::with_guards(given.matrices, kept));
    if (!oracle::holds_path(given.matrices, oracle::everything(given.matrices), given.targets)) {
      REQUIRE(kept.size() == 0);
    } else if (oracle::holds_path(given.matrices, walked, given.targets)) {
      REQUIRE(kept == walked);
    } else {
      REQUIRE(oracle::holds_path(given.matrices, kept, given.targets));
      REQUIRE(std::ranges::includes(kept.transitions, walked.transitions));
      REQUIRE(std::ranges::includes(kept.places, walked.places));
      ++completed;
    }
  }
  CHECK(completed > 50);
}

TEST_CASE("yu's walk combines input sets that are large, equal or share one place") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    test::dice roll(seed);
    constexpr std::size_t places = 24;
    const auto some_places = [&](std::size_t count) {
      marking weights(places);
      for (; count > 0; --count)
        weights[roll.below(places)] = 1;
      return weights;
    };
    test::model matrices;
    matrices.initial = some_places(6);
    matrices.initial[0] = 1;
    for (std::size_t t = 0; t < 120; ++t) {
      matrices.input.push_back(some_places(roll.between(1, 4)));
      matrices.input.back()[0] = roll.below(4) != 0 ? 1 : 0;
      matrices.output.push_back(some_places(1));
      matrices.inhibitor.emplace_back(places);
    }
    const petri_net net = test::to_net(matrices);
    const place_set all = whole(net).places;
    REQUIRE(oracle::nodes_of(compute_slice(net, criterion(all, direction::high), yu{})) ==
            oracle::yu_walk(matrices, oracle::everything(matrices).places));
  }
}

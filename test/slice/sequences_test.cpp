// SPDX-License-Identifier: BSL-1.0
#include "slice/random_case.hpp"
#include "support/catch.hpp"
#include "support/large_nets.hpp"

#include <pnslice/slice/llorens_minimal.hpp>

using namespace pnslice;
using test::make_net;
using test::random_case;
namespace oracle = test::oracle;

namespace {

bool raises_a_target(const random_case& given, std::size_t t) {
  return std::ranges::any_of(given.targets,
                             [&](std::size_t p) { return given.matrices.raises(t, p); });
}

/// 0 if no step raises a target.
std::size_t shortest_length(const random_case& given, const test::state_graph& graph) {
  std::vector<std::size_t> depth(graph.states.size());
  for (std::size_t state = 0; state < graph.states.size(); ++state) {
    for (const auto& step : graph.steps[state]) {
      if (raises_a_target(given, step.transition))
        return depth[state] + 1;
      if (step.target != 0 && depth[step.target] == 0)
        depth[step.target] = depth[state] + 1;
    }
  }
  return 0;
}

marking fired(const test::model& net, const firing_sequence& sequence) {
  marking tokens = net.initial;
  for (const transition_id t : sequence) {
    const auto next = net.fired(tokens, index(t));
    REQUIRE(next);
    tokens = *next;
  }
  return tokens;
}

} // namespace

TEST_CASE("llorens_minimal is as short as breadth-first search finds") {
  unsigned long_ones = 0;
  for (unsigned seed = 0; seed < 4000; ++seed) {
    CAPTURE(seed);
    random_case given(seed, 10, 10);
    if (seed % 2 == 0) {
      given.matrices = test::random_machines(given.roll);
      given.net = to_net(given.matrices);
      given.targets = {given.roll.below(given.matrices.places())};
      given.wanted = {detail::to_id<place_id>(*given.targets.begin())};
    }
    const auto graph = explore(given.matrices, 200);
    if (!graph)
      continue;
    const sequence_slice found = compute_slice(given.net, given.wanted, llorens_minimal{}).value();
    REQUIRE(found.sequence.size() == shortest_length(given, *graph));
    oracle::nodes expected;
    for (const transition_id t : found.sequence)
      expected.transitions.insert(index(t));
    if (!found.sequence.empty()) {
      std::ranges::copy_if(
          given.targets, std::inserter(expected.places, expected.places.end()),
          [&](std::size_t p) { return given.matrices.raises(index(found.sequence.back()), p); });
      REQUIRE(!expected.places.empty());
    }
    REQUIRE(oracle::nodes_of(found) == oracle::with_guards(given.matrices, expected));
    fired(given.matrices, found.sequence);
    long_ones += found.sequence.size() > 2 ? 1U : 0U;
  }
  CHECK(long_ones > 150);
}

TEST_CASE("llorens_minimal needs work and memory in proportion to a long or wide net", "[large]") {
  const auto steps_to = [](const petri_net& net, std::string_view place) {
    const firing_sequence run =
        compute_slice(net, parse_criterion(net, place),
                      llorens_minimal{.work_budget = 1000 * net.place_count()},
                      {.memory = 2000 * net.place_count()})
            .value()
            .sequence;
    CHECK(replay(net, run)[index(place_named(net, place))] == 1);
    return run.size();
  };
  CHECK(steps_to(make_net("p0=1" + test::track("p", 40'000)), "p40000") == 40'000);
  CHECK(steps_to(test::fork_and_join(20'000), "end") == 20'002);
}

TEST_CASE("llorens_minimal leaves a long run without choices for a shorter one") {
  // The estimate takes the two tracks on the left for one.
  const petri_net net = make_net("s=1; left: s -> a0 c0; right: s -> b0" + test::track("a", 300) +
                                 test::track("c", 300) + test::track("b", 599) +
                                 "; joined: a300 c300 -> end; alone: b599 -> end");
  CHECK(
      compute_slice(net, parse_criterion(net, "end"), llorens_minimal{}).value().sequence.size() ==
      601);
}

TEST_CASE("llorens_minimal is unknown, not empty, when it gives up") {
  // Tokens pile up for ever, and `a` and `b` are never marked together.
  const petri_net net = make_net("a=1; ab: a -> b pile; ba: b -> a; goal: a b pile -> q");
  const auto why = [&](const llorens_minimal& policy, const limits& bounds) {
    const auto result = compute_slice(net, parse_criterion(net, "q"), policy, bounds);
    REQUIRE(!result.known());
    CHECK_THROWS_AS(result.value(), error);
    return result.failure().why;
  };
  std::stop_source cancel;
  cancel.request_stop();
  CHECK(why({.work_budget = 10'000}, {}) == unknown::cause::work_limit);
  CHECK(why({}, {.time = std::chrono::seconds(0)}) == unknown::cause::time_limit);
  CHECK(why({}, {.memory = 10'000}) == unknown::cause::memory_limit);
  CHECK(why({}, {.stop = cancel.get_token()}) == unknown::cause::cancelled);
}

TEST_CASE("the kept steps of a sequence fire in the slice and leave as many tokens") {
  unsigned shortened = 0;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    random_case given(seed);
    firing_sequence run;
    marking tokens = given.matrices.initial;
    for (int attempt = 0; attempt < 40; ++attempt) {
      const std::size_t t = given.roll.below(given.matrices.transitions());
      if (const auto next = given.matrices.fired(tokens, t)) {
        tokens = *next;
        run.push_back(detail::to_id<transition_id>(t));
      }
    }
    const sequence_slice kept = compute_slice(given.net, given.wanted, sequence_slicer{run});
    const oracle::nodes nodes = oracle::nodes_of(kept);
    REQUIRE(nodes == oracle::with_guards(
                         given.matrices,
                         {given.targets,
                          oracle::nodes_of({{}, transition_set(kept.sequence)}).transitions}));
    const marking left = fired(oracle::restricted(given.matrices, nodes), kept.sequence);
    REQUIRE(
        std::ranges::all_of(given.targets, [&](std::size_t p) { return left[p] >= tokens[p]; }));
    shortened += !kept.sequence.empty() && kept.sequence.size() < run.size() ? 1U : 0U;
  }
  CHECK(shortened > 100);
}

TEST_CASE("a sequence that does not fire names the step and the place") {
  const petri_net net = make_net("p=3; t: 2*p -> q; u: !q ->");
  const auto slicing = [&](std::string_view steps) {
    return compute_slice(net, {place_id{1}}, sequence_slicer{parse_sequence(net, steps)});
  };
  CHECK(test::describe(net, slicing("u,t")) == "p q, t");
  CHECK_THROWS_WITH(
      slicing("u,t,t"),
      "step 3 of the sequence, 't', cannot fire: place 'p' holds 1 and must hold at least 2");
  CHECK_THROWS_WITH(
      slicing("t,u"),
      "step 2 of the sequence, 'u', cannot fire: place 'q' holds 1 and must hold less than 1");
}

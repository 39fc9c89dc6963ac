// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/large_nets.hpp"

#include <pnslice/core/token_game.hpp>

using namespace pnslice;

namespace {

/// Only a `transition_arcs` net, which counts how often it is asked for a transition's inputs.
struct counted_arcs {
  const petri_net& net;
  mutable std::size_t questions = 0;

  [[nodiscard]] std::size_t place_count() const { return net.place_count(); }
  [[nodiscard]] std::size_t transition_count() const { return net.transition_count(); }
  void for_each_input(transition_id t, auto visit) const {
    ++questions;
    net.for_each_input(t, visit);
  }
  void for_each_output(transition_id t, auto visit) const { net.for_each_output(t, visit); }
  void for_each_inhibitor(transition_id t, auto visit) const { net.for_each_inhibitor(t, visit); }
};

void require_run_by_definition(const petri_net& net, std::size_t steps, std::uint64_t seed) {
  std::mt19937_64 chance(seed);
  marking expected_tokens = initial_marking(net);
  firing_sequence expected;
  for (auto enabled = enabled_transitions(net, expected_tokens);
       !enabled.empty() && expected.size() < steps;
       enabled = enabled_transitions(net, expected_tokens)) {
    expected.push_back(enabled[chance() % enabled.size()]);
    fire(net, expected_tokens, expected.back());
  }
  marking tokens = initial_marking(net);
  REQUIRE(random_run(counted_arcs{net}, tokens, steps, seed) == expected);
  REQUIRE(tokens == expected_tokens);
}

} // namespace

TEST_CASE("a seed picks among the enabled transitions in ascending order") {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    test::dice roll(seed);
    require_run_by_definition(test::to_net(seed % 2 == 0 ? test::random_model(roll, 12, 80)
                                                         : test::random_machines(roll)),
                              60, seed);
  }
  require_run_by_definition(test::fork_and_join(1500), 2000, 1);
  require_run_by_definition(test::make_net("p=1"), 5, 1);
}

TEST_CASE("a step of a random run does not look at the whole net") {
  constexpr std::size_t size = 40'000;
  const petri_net net = test::ring(size);
  const counted_arcs counted{net};
  marking tokens = initial_marking(net);
  CHECK(random_run(counted, tokens, size + 7, 0).size() == size + 7);
  CHECK(tokens[7] == 1);
  CHECK(counted.questions < 10 * size);
}

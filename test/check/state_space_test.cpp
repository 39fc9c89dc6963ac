// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/model.hpp"

#include <pnslice/workflow/state_space_export.hpp>

using namespace pnslice;
using test::mentions;

namespace {

/// Spreads the places among many others that could change but never do, so that markings are
/// chunked.
test::model padded(const test::model& net, std::size_t spacing) {
  const auto spread = [&](const marking& row) {
    marking wide(row.size() * spacing);
    for (std::size_t p = 0; p < row.size(); ++p)
      wide[p * spacing] = row[p];
    return wide;
  };
  test::model result{spread(net.initial), {}, {}, {}};
  for (std::size_t t = 0; t < net.transitions(); ++t) {
    result.input.push_back(spread(net.input[t]));
    result.output.push_back(spread(net.output[t]));
    result.inhibitor.push_back(spread(net.inhibitor[t]));
  }
  result.input.emplace_back(result.places(), 1);
  result.output.emplace_back(result.places(), 0);
  result.inhibitor.emplace_back(result.places(), 0);
  return result;
}

} // namespace

TEST_CASE("a state space has the markings and edges that naive search finds") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    test::dice roll(seed);
    const test::model model =
        padded(seed % 2 == 0 ? test::random_model(roll) : test::random_machines(roll),
               seed % 3 == 0 ? 70 : 2);
    const auto expected = explore(model, 60);
    if (!expected)
      continue;
    const state_space space = build_state_space(test::to_net(model), storage_profile::kts).value();
    REQUIRE(space.state_count() == expected->states.size());
    for (std::size_t state = 0; state < space.state_count(); ++state) {
      REQUIRE(space.marking_of(state) == expected->states[state]);
      REQUIRE(std::ranges::equal(space.successors(state), expected->steps[state], {}, {},
                                 &test::state_graph::step::target));
      REQUIRE(std::ranges::equal(space.enabled(state), expected->steps[state], {},
                                 index<transition_id>, &test::state_graph::step::transition));
    }
  }
}

TEST_CASE("each profile keeps only its part") {
  using enum storage_profile;
  const petri_net net = test::make_net("a=60 b=60; t: a -> c; u: b -> 4000000000*d");
  std::vector<std::size_t> bytes;
  for (const storage_profile profile : {kts, lts, ks, rsf, rsd, rs}) {
    const state_space space = build_state_space(net, profile).value();
    CHECK(space.state_count() == 3721);
    CHECK(space.edge_count() == 7320);
    CHECK(space.deadlock_count() == 1);
    bytes.push_back(space.bytes());
  }
  CHECK((bytes[0] > bytes[1] && bytes[0] > bytes[2] && bytes[3] > bytes[4] && bytes[4] > bytes[5]));
  CHECK(build_state_space(net, rs).value().marking_of(3720) == marking{0, 0, 60, 240'000'000'000});
  CHECK(build_state_space(net, rsd).value().is_deadlock(3720));
  CHECK_THROWS_WITH(build_state_space(net, lts).value().marking_of(0),
                    mentions("does not keep markings"));
  CHECK_THROWS_WITH(build_state_space(net, ks).value().enabled(0),
                    mentions("does not keep transitions"));
  CHECK_THROWS_WITH(build_state_space(net, rsf).value().successors(0),
                    mentions("does not keep edges"));
  CHECK(build_state_space(net, kts, {.memory = 100'000}).failure().why ==
        unknown::cause::memory_limit);
  CHECK_THAT(build_state_space(test::make_net("; t: -> p"), rs).failure().reason,
             mentions("'p' is unbounded"));
}

TEST_CASE("a state space is exported as .aut and DOT") {
  const petri_net net = test::make_net("p=2; t\"1: p -> q");
  const state_space space = build_state_space(net, storage_profile::kts).value();
  CHECK(format_aut(net, space) == "des (0, 2, 3)\n(0, \"t%221\", 1)\n(1, \"t%221\", 2)\n");
  CHECK_THAT(format_dot(net, space),
             mentions(R"(s0 [shape=box, label="2*p")") && mentions(R"(s1 -> s2 [label="t\"1"])"));
  CHECK_THROWS_AS(format_aut(net, build_state_space(net, storage_profile::ks).value()),
                  input_error);
}

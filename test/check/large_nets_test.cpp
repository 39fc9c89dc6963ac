// SPDX-License-Identifier: BSL-1.0
// Large nets, under budgets that a cost in their square would exceed.
#include "support/catch.hpp"
#include "support/checking.hpp"
#include "support/large_nets.hpp"

#include <pnslice/check/embedded_checker.hpp>
#include <pnslice/logic/text.hpp>

using namespace pnslice;

namespace {

verdict with_linear_effort(const petri_net& net, const std::string& formula_text) {
  constexpr std::size_t bytes_per_place = 500;
  constexpr std::uint64_t work_per_place = 1000;
  return embedded_checker{{.work_budget = work_per_place * net.place_count()}}
      .check(net, parse_formula(net, formula_text), {.memory = bytes_per_place * net.place_count()})
      .value();
}

} // namespace

TEST_CASE("bounds and reachability follow a long chain once", "[large]") {
  const petri_net net = test::make_net("p0=1" + test::track("p", 40'000));
  CHECK(test::text_of(with_linear_effort(net, "MAX(p40000)")) == "1");
  CHECK(test::text_of(with_linear_effort(net, "AG p40000 < 2")) == "TRUE");
  const firing_sequence run = with_linear_effort(net, "EF p40000 = 1").witness.value();
  CHECK(replay(net, run)[index(place_named(net, "p40000"))] == 1);

  const petri_net two = test::make_net("a0=2 b0=1" + test::track("a", 20'000) +
                                       test::track("b", 20'000) + "; meet: a20000 b20000 -> met");
  CHECK(test::text_of(with_linear_effort(two, "MAX(met)")) == "1");
  CHECK(test::text_of(with_linear_effort(two, "EF met = 2")) == "FALSE");
  CHECK(test::text_of(with_linear_effort(test::fork_and_join(20'000), "MAX(end)")) == "1");
}

TEST_CASE("markings of very many places are told apart and met again") {
  // The idle tracks put the places that change into different branches.
  const petri_net net =
      test::make_net("a0=2" + test::track("a", 3) + test::track("x", 30'000) + "; wake: c0 -> b0" +
                     test::track("b", 3) + test::track("y", 50'000) + "; start: !c0 !on -> c0 on");
  // Two tokens on four places, beside six stages.
  CHECK(test::text_of(test::embedded().check(net, examination::states)) == "60");
}

TEST_CASE("the siphons and traps of a long ring or chain are found in one pass") {
  const auto sets = [](const petri_net& net, net_property asked) {
    return std::get<std::vector<place_set>>(
        test::embedded({.siphon_work_budget = 50 * net.place_count()})
            .check(net, asked)
            .value()
            .value);
  };
  const petri_net ring = test::ring(40'000);
  CHECK((sets(ring, net_property::siphons) == std::vector{whole(ring).places}));
  CHECK((sets(ring, net_property::traps) == std::vector{whole(ring).places}));
  const petri_net chain = test::chain(40'000);
  CHECK((sets(chain, net_property::siphons) == std::vector{place_set{place_id{0}}}));
  CHECK((sets(chain, net_property::traps) == std::vector{place_set{place_id{40'000}}}));
}

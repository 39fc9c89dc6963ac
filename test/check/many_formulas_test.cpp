// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/formula_set.hpp"
#include "support/large_nets.hpp"
#include "support/random_task.hpp"
#include "support/techniques.hpp"

#include <pnslice/logic/text.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

using namespace pnslice;

namespace {

portfolio searching(search_options options = {}) {
  options.stubborn_sets = false;
  options.reduction_effort.reset();
  return test::only("search", options);
}

} // namespace

TEST_CASE("formulas that are checked together agree with brute force, and repeat exactly") {
  for (unsigned seed = 0; seed < test::seed_count(300); ++seed) {
    const auto given = test::formula_set::random(seed);
    if (!given)
      continue;
    CAPTURE(seed);
    const petri_net net = to_net(given->net);
    const auto all = test::answers_for({}, net, given->formulas);
    const auto again = test::answers_for({}, net, given->formulas);
    std::set<std::size_t> seen;
    for (std::size_t i = 0; i < all.size(); ++i) {
      given->require_right(all[i].first, all[i].second);
      REQUIRE(seen.insert(all[i].first).second);
      REQUIRE(again.at(i).first == all[i].first);
      REQUIRE(again[i].second.value().witness == all[i].second.value().witness);
    }
    REQUIRE(seen.size() == given->formulas.size());
  }
}

TEST_CASE("each shared technique is right by itself") {
  for (const char* name : {"walks", "state_equation", "diagrams"}) {
    unsigned known = 0;
    for (unsigned seed = 0; seed < test::seed_count(40); ++seed) {
      const auto given = test::formula_set::random(seed);
      if (!given)
        continue;
      CAPTURE(name, seed);
      const portfolio tool = test::only(name, {.work_budget = 1'000'000, .reduction_effort = {}});
      for (const auto& [position, found] :
           test::answers_for(tool, to_net(given->net), given->formulas)) {
        if (found.known())
          given->require_right(position, found);
        known += found.known() ? 1U : 0U;
      }
    }
    CHECK(known > test::seed_count(40));
  }
}

TEST_CASE("one diagram serves all formulas") {
  const petri_net net = test::parse(test::counters(12, 150)).net;
  std::vector<formula> formulas(12, formula(true));
  for (std::size_t i = 0; i < formulas.size(); ++i)
    formulas[i] = parse_formula(net, fmt::format("AG (n{} <= 150)", i));
  std::uint64_t work = 0;
  portfolio tool = test::only("diagrams", {.reduction_effort = {}});
  tool.on_statistics = [&](const search_statistics& cost) {
    work = 0;
    for (const technique_statistics& each : cost.techniques)
      work += each.work;
  };
  REQUIRE(test::text_of(tool.check(net, formulas[0])) == "TRUE");
  const std::uint64_t for_one = work;
  for (const auto& each : test::answers_for(tool, net, formulas))
    CHECK(test::text_of(each.second) == "TRUE");
  CHECK((work > for_one && work < 3 * for_one));
}

TEST_CASE("a hard formula holds up no other, and easy ones keep their order") {
  const petri_net net = test::parse(test::counters(30, 9)).net;
  const auto formulas =
      parse_formulas(net, "EF n0 = 10 : EF n1 = 2 : AG n2 < 1 : EF n3 = 1").formulas;
  std::stop_source stop;
  std::vector<std::string> heard;
  searching().check_each(net, formulas, {.stop = stop.get_token()},
                         [&](std::size_t position, const auto& found, const auto& /*left*/) {
                           heard.push_back(fmt::format("{} {}", position, test::text_of(found)));
                           if (heard.size() == 3)
                             stop.request_stop();
                         });
  CHECK(heard == std::vector<std::string>{"1 TRUE", "2 FALSE", "3 TRUE",
                                          "0 unknown: the search was cancelled"});
}

TEST_CASE("a formula that fits the memory limit alone also does among others") {
  const petri_net net = test::parse(test::counters(3, 29)).net;
  const std::vector formulas(4, parse_formula(net, "EF n0 = 30"));
  std::size_t enough = 100'000;
  while (!searching().check(net, formulas[0], {.memory = enough}).known())
    enough += enough / 2;
  for (const auto& each :
       test::answers_for(searching(), net, formulas, {.memory = enough + enough / 8}))
    CHECK(test::text_of(each.second) == "FALSE");
  for (const auto& each : test::answers_for(searching(), net, formulas, {.memory = enough / 2}))
    CHECK_THAT(test::text_of(each.second), test::mentions("memory limit"));
}

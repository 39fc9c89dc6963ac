// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/coloured_model.hpp"
#include "support/files.hpp"
#include "support/formula_set.hpp"
#include "support/large_nets.hpp"
#include "support/random_task.hpp"
#include "support/techniques.hpp"

#include <pnslice/io/coloured_document.hpp>
#include <pnslice/logic/text.hpp>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <latch>
#include <list>
#include <memory>
#include <memory_resource>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

using namespace pnslice;

namespace {

/// Takes all the memory that it gets, and keeps it until each thread has done so.
struct hoarding {
  static constexpr std::string_view name = "hoarding";
  std::atomic<std::size_t>* taken;
  std::latch* all_are_full;

  [[nodiscard]] std::unique_ptr<job> start(problem& /*asked*/, budget& meter) const {
    std::pmr::list<std::pmr::string> blocks(meter.memory());
    static_cast<void>(detail::within_limits([&]() -> bool {
      for (;; *taken += 1000)
        blocks.emplace_back(1000, 'x');
    }));
    all_are_full->arrive_and_wait();
    return nullptr;
  }
};

} // namespace

TEST_CASE("several threads agree with brute force") {
  for (unsigned seed = 0; seed < test::seed_count(100); ++seed) {
    const auto given = test::formula_set::random(seed);
    if (!given)
      continue;
    CAPTURE(seed);
    const petri_net net = to_net(given->net);
    const portfolio tool{.options = {.threads = 2 + seed % 3}};
    const auto all = test::answers_for(tool, net, given->formulas);
    REQUIRE(all.size() == given->formulas.size());
    for (const auto& [position, found] : all)
      given->require_right(position, found);
    given->require_right(seed % all.size(), tool.check(net, given->formulas[seed % all.size()]));
    const auto expected = naive_examinations(given->net, explore(given->net).value());
    REQUIRE(test::text_of(tool.check(net, static_cast<examination>(seed % 9))) ==
            expected[seed % 9]);
  }
}

TEST_CASE("several threads share a coloured net") {
  for (unsigned seed = 0; seed < test::seed_count(40); ++seed) {
    test::dice roll(seed);
    const auto given = test::coloured_model::random(roll);
    if (!explore(given.unfolded, 250))
      continue;
    const coloured_document document(given.pnml);
    const std::vector formulas{
        formula::reachable(formula::deadlock()), formula::maximum({{place_id{0}}}),
        formula::invariant(formula::reachable(formula::fireable(transition_id{0})))};
    const auto alone = portfolio{}.check_coloured(
        document.net(), std::vector<question>(formulas.begin(), formulas.end()));
    for (const auto& [position, found] :
         test::answers_for({.options = {.threads = 3}}, document.net(), formulas))
      REQUIRE(found.value().value == alone[position].value().value);
  }
}

TEST_CASE("threads have one memory limit between them") {
  std::atomic<std::size_t> taken = 0;
  std::latch all_are_full(3);
  const portfolio tool{{hoarding{&taken, &all_are_full}}, {.threads = 3}};
  CHECK(!tool.check(test::chain(2), formula::reachable(formula::deadlock()), {.memory = 300'000})
             .known());
  CHECK((taken > 200'000 && taken <= 303'000));
}

TEST_CASE("threads stop for a time limit, a request and an exception, and report to the caller's "
          "thread") {
  const petri_net net = test::parse(test::counters(30, 9)).net;
  const auto formulas = parse_formulas(net, "EF n0 = 10 : EF n1 = 1").formulas;
  const portfolio tool =
      test::only("search", {.stubborn_sets = false, .reduction_effort = {}, .threads = 2});
  CHECK(tool.check(net, formulas[0], {.time = std::chrono::milliseconds(20)}).failure().why ==
        unknown::cause::time_limit);

  std::stop_source stop;
  const auto on_progress = [&, caller = std::this_thread::get_id()](const progress& /*now*/) {
    CHECK(std::this_thread::get_id() == caller);
    stop.request_stop();
  };
  CHECK(tool.check(net, formulas[0], {.stop = stop.get_token(), .on_progress = on_progress})
            .failure()
            .why == unknown::cause::cancelled);

  CHECK_THROWS_AS(
      tool.check_each(net, formulas, {}, [](auto&&... /*answer*/) { throw std::range_error(""); }),
      std::range_error);
  CHECK_THROWS_AS(tool.check(net, formula::maximum({{place_id{1000}}})), input_error);
}

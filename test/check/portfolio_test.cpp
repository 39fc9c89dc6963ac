// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/random_task.hpp"
#include "support/techniques.hpp"

#include <pnslice/check/embedded_checker.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/logic/text.hpp>

#include <map>

using namespace pnslice;
using test::only;

namespace {

/// Runs a function in each of its turns.
struct scripted {
  static constexpr std::string_view name = "scripted";
  std::function<job_status(problem&, budget&, std::uint64_t work)> turn;

  struct scripted_job final : job {
    explicit scripted_job(std::function<job_status(std::uint64_t)> each) : turn(std::move(each)) {}
    job_status run(std::uint64_t work) override { return turn(work); }
    std::function<job_status(std::uint64_t)> turn;
  };

  [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& meter) const {
    return std::make_unique<scripted_job>(
        [this, &asked, &meter](std::uint64_t work) { return turn(asked, meter, work); });
  }
};

job_status spin(problem& /*asked*/, budget& meter, std::uint64_t work) {
  meter.spend(work);
  return job_status::working;
}

} // namespace

TEST_CASE("each technique alone is right whenever it answers") {
  std::map<std::string, unsigned> answered;
  for (unsigned seed = 0; seed < test::seed_count(400); ++seed) {
    const auto task = test::make_task(seed);
    if (!task)
      continue;
    const petri_net net = to_net(task->net);
    for (const any_technique& each : all_techniques()) {
      const auto found = portfolio{{each}, {.work_budget = 1'000'000}}.check(net, task->formula);
      if (!found.known())
        continue;
      CAPTURE(seed, each.name(), test::describe(net), format_formula(net, task->formula));
      REQUIRE(test::text_of(found) == task->expected);
      if (fragment_of(task->formula) == fragment::reachability &&
          has_witness(task->formula, task->expected == "TRUE") && each.name() != "coverability")
        REQUIRE(
            holds_in(net, replay(net, found.value().witness.value()), goal_of(task->formula).goal));
      ++answered[each.name()];
    }
  }
  for (const char* name :
       {"search", "probes", "walks", "leaps", "coverability", "state_equation", "bloom", "diagrams",
        "deletion_sets", "sleep_sets", "symmetry", "sweep_line", "prefix"}) {
    CAPTURE(name);
    CHECK(answered.at(name) > answered.at("structure"));
  }
}

TEST_CASE("a technique says how it knew, or that it cannot") {
  const petri_net net = test::make_net("idle=1; go: idle -> busy log; back: busy -> idle");
  const auto by = [&](const std::string& name, const char* text) {
    const auto found = only(name).check(net, parse_formula(net, text));
    return test::text_of(found) + (found.known() ? ' ' + found.value().techniques : "");
  };
  CHECK(by("state_equation", "AG busy <= 1") == "TRUE STATE_EQUATION");
  CHECK(by("coverability", "MAX(log)") == "+inf EXPLICIT COVERABILITY");
  CHECK(by("walks", "EF log = 5") == "TRUE RANDOM_WALK");
  CHECK(by("walks", "AG EF busy = 1") ==
        "unknown: the chosen techniques cannot decide this question");
  CHECK_THROWS_WITH(only("wakls"), "unknown technique 'wakls'; did you mean 'walks'?");
}

TEST_CASE("a user's technique is resumed, and holds up no other") {
  const petri_net net = test::make_net("p=1; t: p -> q");
  const formula never = parse_formula(net, "AG q <= 1");

  unsigned turns = 0;
  const scripted slow{[&](problem& asked, budget& /*meter*/, std::uint64_t /*work*/) {
    if (++turns == 5)
      asked.settle_goal({false, {}, "PATIENCE"});
    return job_status::working;
  }};
  const auto found = portfolio{{scripted{spin}, slow}}.check(net, never);
  CHECK(test::text_of(found) + ' ' + found.value().techniques == "TRUE PATIENCE");
  CHECK(turns == 5);

  const scripted failing{
      [](problem& /*asked*/, budget& /*meter*/, std::uint64_t /*work*/) -> job_status {
        throw search_stopped{{unknown::cause::work_limit, "too hard for me"}};
      }};
  CHECK(test::text_of(portfolio{{failing}}.check(net, never)) == "unknown: too hard for me");
  portfolio crowded;
  crowded.techniques.insert(crowded.techniques.begin(), {scripted{spin}, failing});
  CHECK(test::text_of(crowded.check(net, never)) == "TRUE");

  const portfolio endless{{scripted{spin}}, {.work_budget = 10'000'000}};
  CHECK(endless.check(net, never).failure().why == unknown::cause::work_limit);
}

TEST_CASE("a checker can be one of the techniques") {
  const petri_net net = test::make_net("p=3; t: p -> 2*q");
  const portfolio tool{{scripted{spin}, any_technique(any_checker(embedded_checker{}))}};
  CHECK(test::text_of(tool.check(net, parse_formula(net, "MAX(q)"))) == "6");
}

TEST_CASE("statistics count the markings and edges of a search") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    test::dice roll(seed);
    const test::model model = test::random_machines(roll);
    const auto graph = explore(model);
    if (!graph)
      continue;
    std::uint64_t edges = 0;
    for (const auto& steps : graph->steps)
      edges += steps.size();
    search_statistics cost;
    portfolio tool = only("search");
    tool.on_statistics = [&](const search_statistics& latest) { cost = latest; };
    REQUIRE(tool.check(to_net(model), examination::states).known());
    CAPTURE(seed);
    CHECK(cost.totals.markings_visited == graph->states.size());
    CHECK(cost.totals.peak_markings_stored == graph->states.size());
    CHECK(cost.totals.edges == edges);
    CHECK(cost.techniques.at(0).name == "search");
  }
}

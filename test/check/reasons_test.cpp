// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random_task.hpp"
#include "support/techniques.hpp"

#include <pnslice/check/reasons.hpp>
#include <pnslice/check/with_run.hpp>
#include <pnslice/workflow/witness_map.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

using namespace pnslice;

namespace {

std::size_t fewest_steps(const test::model& net, const formula& goal) {
  const test::state_graph graph = explore(net).value();
  const std::vector<bool> is_goal = evaluate(net, graph, goal);
  std::vector<std::size_t> depth(graph.states.size(), graph.states.size());
  depth[0] = 0;
  std::size_t state = 0;
  for (; !is_goal.at(state); ++state)
    for (const auto& step : graph.steps[state])
      depth[step.target] = std::min(depth[step.target], depth[state] + 1);
  return depth[state];
}

std::optional<test::random_task> task_with_witness(unsigned number) {
  auto task = test::make_task(6 * number + (number % 4 == 0 ? 2 : 0));
  return task && fragment_of(task->formula) == fragment::reachability &&
                 has_witness(task->formula, task->expected == "TRUE")
             ? task
             : std::nullopt;
}

} // namespace

TEST_CASE("what a reason states of every marking holds in every marking") {
  std::map<std::string, unsigned> stated;
  for (unsigned seed = 0; seed < test::seed_count(1200); ++seed) {
    const auto task = test::make_task(6 * seed + seed % 3);
    if (!task)
      continue;
    const petri_net net = to_net(task->net);
    const verdict found = test::embedded().check(net, task->formula).value();
    const std::vector<reason> reasons = reasons_for(net, task->formula, found);
    REQUIRE(!reasons.empty());
    for (const reason& each : reasons) {
      CAPTURE(seed, test::describe(net), each.text);
      std::vector<term> sum;
      for (const node_id node : each.nodes)
        if (node.is_place())
          sum.push_back({node.place()});
      const auto always = [&](const std::string& words, const auto& condition) {
        if (!detail::contains(each.text, words))
          return;
        ++stated[words];
        REQUIRE(naive_answer(task->net, formula::invariant(condition())) == "TRUE");
      };
      always(" in every marking",
             [&] { return parse_formula(net, each.text.substr(0, each.text.find(" in every"))); });
      always("marked trap", [&] { return formula::compare(sum, comparison::at_least, 1); });
      always("empty siphon", [&] { return formula::compare(sum, comparison::equal, 0); });
    }
  }
  CHECK(stated[" in every marking"] > test::seed_count(1200) / 20);
  CHECK(stated["empty siphon"] > 0);
}

TEST_CASE("a false verdict gets no reason that claims to prove it") {
  const petri_net net = test::make_net("p=1; t: p -> q");
  for (const reason& each : reasons_for(net, parse_formula(net, "AG q = 0"), {true, {}, "GUESS"}))
    CHECK_THAT(each.text, test::mentions("decided by GUESS"));
}

TEST_CASE("a shortest witness is as short as breadth-first search makes it") {
  for (unsigned seed = 0; seed < test::seed_count(600); ++seed) {
    const auto task = task_with_witness(seed);
    if (!task)
      continue;
    CAPTURE(seed);
    const petri_net net = to_net(task->net);
    const formula goal = goal_of(task->formula).goal;
    const verdict found =
        test::check(test::embedded(), net, task->formula, test::first::reduce).value();
    REQUIRE(reaches(task->net, found.witness.value(), goal));
    const firing_sequence run =
        with_shortest_run(net, task->formula, found).value().witness.value();
    REQUIRE(reaches(task->net, run, goal));
    REQUIRE(run.size() == fewest_steps(task->net, goal));
  }
}

TEST_CASE("a witness leaves out the steps that its goal does not need") {
  const petri_net net = test::make_net(
      "stock=10000 other=500; take: stock -> held; use: held -> used; idle: other -> gone");
  for (const auto shrink : {test::first::nothing, test::first::reduce})
    CHECK(test::check(test::only("leaps"), net, parse_formula(net, "EF used >= 1"), shrink)
              .value()
              .witness.value()
              .size() == 2);
}

TEST_CASE("a witness of a written task is lifted to one of the original net") {
  for (unsigned seed = 0; seed < test::seed_count(1200); ++seed) {
    const auto task = task_with_witness(seed);
    if (!task)
      continue;
    const petri_net net = to_net(task->net);
    const reduced_net small = reduce(net, task->formula);
    if (small.verdict)
      continue;
    CAPTURE(seed, test::describe(net), format_formula(net, task->formula));
    const checking_task files = format_task(small.net, {"f", small.formula});
    const petri_net written = test::parse(files.model.text).net;
    const formula asked = parse_formula_set(written, files.formula.text).formulas.at(0).formula;
    const firing_sequence run = test::embedded().check(written, asked).value().witness.value();
    std::vector<std::string_view> steps;
    for (const transition_id t : run)
      steps.push_back(written.id(t));
    firing_sequence lifted;
    for (const std::string& step :
         lift_witness(format_witness_map(net, task->formula, small, files), "map.json",
                      fmt::format("{}", fmt::join(steps, ",")))
             .witness)
      lifted.push_back(net.find_transition(step).value());
    REQUIRE(reaches(task->net, lifted, goal_of(task->formula).goal));
  }
}

// SPDX-License-Identifier: BSL-1.0
// LTL and CTL, and the runs that show their verdicts, against brute force.
#include "support/catch.hpp"
#include "support/random_task.hpp"

#include <pnslice/check/portfolio.hpp>
#include <pnslice/check/with_run.hpp>
#include <pnslice/logic/text.hpp>

#include <map>

using namespace pnslice;

namespace {

test::model model_for(unsigned seed, test::dice& roll) {
  return seed % 4 == 0 ? test::random_model(roll, 6, 6) : test::random_machines(roll);
}

/// Leaves the outermost problem to the technique under test.
struct only_when_derived {
  static constexpr std::string_view name = "only_when_derived";
  any_technique inner;
  std::string tested;

  [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& meter) const {
    return asked.has_job(tested) ? nullptr : inner.start(asked, meter);
  }
};

/// By name. Those that only derive other questions get the exhaustive ones for company.
std::map<std::string, any_checker> checkers_for(const std::vector<std::string>& alone,
                                                const std::vector<std::string>& deriving) {
  std::map<std::string, any_checker> all{
      {"all", test::embedded()}, {"no stubborn sets", test::embedded({.stubborn_sets = false})}};
  for (const std::string& name : alone)
    all.emplace(name, portfolio{techniques_named({&name, 1}), {.work_budget = 100'000}});
  for (const std::string& name : deriving) {
    portfolio tool{techniques_named({&name, 1})};
    for (const any_technique& each :
         techniques_named(std::vector<std::string>{"search", "product"}))
      tool.techniques.emplace_back(only_when_derived{each, name});
    all.emplace(name, tool);
  }
  return all;
}

/// Whether the run goes as the outermost path operator says, or for `A` as it denies.
bool shows_outer_operator(const test::model& net, const test::state_graph& graph, const formula& f,
                          const verdict& found) {
  using enum formula::op;
  std::vector<marking> run{net.initial};
  if (found.cycle)
    run = lasso_graph(net, found.witness.value(), *found.cycle).states;
  else
    for (const transition_id t : found.witness.value())
      run.push_back(net.fired(run.back(), index(t)).value());
  const formula& path = f.operand();
  const bool denies = f.kind() == for_all;
  const auto along_run = [&](const formula& part) {
    const std::vector<bool> everywhere = evaluate(net, graph, denies ? !part : part);
    std::vector<bool> values(run.size());
    std::transform(run.begin(), run.end(), values.begin(), [&](const marking& tokens) {
      return everywhere.at(
          static_cast<std::size_t>(std::ranges::find(graph.states, tokens) - graph.states.begin()));
    });
    return values;
  };
  const std::vector<bool> last = along_run(path.operands().back());
  if (path.kind() == next)
    return last.at(found.cycle ? 1 % last.size() : 1);
  const bool must_end = (path.kind() == eventually || path.kind() == until) != denies;
  const std::vector<bool> first =
      path.operands().size() == 2 ? along_run(path.operand(0)) : std::vector(run.size(), must_end);
  for (std::size_t i = 0; i < run.size(); ++i)
    if (last[i] == must_end || first[i] != must_end)
      return last[i];
  return !must_end && found.cycle;
}

std::string run_for(std::string_view net_text, const std::string& text) {
  const petri_net net = test::make_net(net_text);
  const formula f = parse_formula(net, text);
  const verdict found = with_run(net, f, test::embedded().check(net, f).value());
  std::string shown = test::text_of(found);
  for (const auto* part : {&found.witness, &found.cycle}) {
    shown += *part ? " |" : "";
    for (const transition_id t : part->value_or(firing_sequence()))
      shown += ' ' + std::string(net.id(t));
  }
  return shown;
}

} // namespace

TEST_CASE("each technique for LTL agrees with brute force, and each lasso refutes its formula") {
  const auto checkers = checkers_for({"lassos", "product"}, {"knowledge", "slices"});
  std::map<std::string, unsigned> tally;
  for (unsigned seed = 0; seed < test::seed_count(500); ++seed) {
    test::dice roll(seed);
    const test::model model = model_for(seed, roll);
    const auto graph = explore(model);
    if (!graph)
      continue;
    const petri_net net = to_net(model);
    const formula f = random_ltl(roll, model, seed % 3 == 0);
    const bool holds = holds_on_all_runs(model, *graph, f);
    CAPTURE(seed, test::describe(net), format_formula(net, f));
    const auto verify = [&](const std::string& name, const answer<verdict>& found) {
      CAPTURE(name);
      REQUIRE(test::text_of(found) == (holds ? "TRUE" : "FALSE"));
      ++tally[name];
      tally["ample sets"] += found.value().techniques == "EXPLICIT STUBBORN_SETS" ? 1U : 0U;
      const verdict whole = with_run(net, f, found.value());
      REQUIRE(whole.cycle.has_value() == !holds);
      if (!holds)
        REQUIRE(
            !holds_on_all_runs(model, lasso_graph(model, whole.witness.value(), *whole.cycle), f));
    };
    for (const auto& [name, tool] : checkers)
      if (const auto found = tool.check(net, f); found.known() || name == "product")
        verify(name, found);
    verify("sliced", test::check(checkers.at("all"), net, f, test::first::slice));
    verify("reduced", test::check(checkers.at("all"), net, f, test::first::reduce));
    if (const formula some(formula::op::exists, {!f}); fragment_of(some) == fragment::beyond_ctl)
      REQUIRE(test::text_of(checkers.at("all").check(net, some)) == (holds ? "FALSE" : "TRUE"));
  }
  CHECK(tally["all"] == tally["product"]);
  for (const char* name : {"lassos", "knowledge", "slices", "ample sets"}) {
    CAPTURE(name);
    CHECK(tally[name] >= 10);
  }
}

TEST_CASE("on an unbounded net, a cycle may end in a greater marking") {
  const portfolio tool{builtin_techniques(), {.work_budget = 200'000}};
  unsigned growing = 0;
  for (unsigned seed = 0; seed < test::full_seed_count(300); ++seed) {
    test::dice roll(seed);
    const test::model model = test::random_model(roll, 5, 5);
    if (explore(model))
      continue;
    const formula f = random_ltl(roll, model);
    const petri_net net = to_net(model);
    const auto found = tool.check(net, f);
    if (!found.known() || !found.value().cycle)
      continue;
    CAPTURE(seed, test::describe(net), format_formula(net, f));
    const auto run = lasso_graph(model, found.value().witness.value(), *found.value().cycle);
    REQUIRE(!holds_on_all_runs(model, run, f));
    growing += run.states.size() > found.value().witness->size() + found.value().cycle->size() + 1
                   ? 1U
                   : 0U;
  }
  CHECK(growing >= 10);
  CHECK(run_for("p=1; t: p -> p q", "G F q = 0") == "FALSE | | t");
}

TEST_CASE("each technique for CTL agrees with brute force, and its run shows the outer operator") {
  const auto checkers = checkers_for({"probes", "search"}, {"knowledge"});
  std::map<std::string, unsigned> tally;
  for (unsigned seed = 0; seed < test::full_seed_count(500); ++seed) {
    test::dice roll(seed);
    const test::model model = model_for(seed, roll);
    const auto graph = explore(model);
    const formula f = random_ctl(roll, model, roll.between(1, 3));
    if (!graph || fragment_of(f) <= fragment::reachability)
      continue;
    const petri_net net = to_net(model);
    const bool holds = evaluate(model, *graph, f)[0];
    CAPTURE(seed, test::describe(net), format_formula(net, f));
    for (const auto& entry : checkers) {
      const std::string& name = entry.first;
      const auto found = test::check(entry.second, net, f,
                                     name == "all" ? test::first::reduce : test::first::nothing);
      if (!found.known() && name != "all")
        continue;
      CAPTURE(name);
      REQUIRE(test::text_of(found) == (holds ? "TRUE" : "FALSE"));
      ++tally[name];
      tally["ample sets"] += found.value().techniques == "EXPLICIT STUBBORN_SETS" ? 1U : 0U;
      if (f.kind() != (holds ? formula::op::exists : formula::op::for_all))
        continue;
      const verdict whole = with_run(net, f, found.value());
      REQUIRE(shows_outer_operator(model, *graph, f, whole));
      tally["cycles"] += whole.cycle ? 1U : 0U;
    }
  }
  for (const char* name : {"probes", "search", "knowledge", "ample sets", "cycles"}) {
    CAPTURE(name);
    CHECK(tally[name] >= 10);
  }
}

TEST_CASE("a run follows nested operators for as long as one path can") {
  const char* const server =
      "idle=1; ask: idle -> request; defer: request -> parked; "
      "resume: parked -> request; serve: request -> grant; done: grant -> idle";
  CHECK(run_for(server, "AG (request = 1 -> AF (grant = 1))") == "FALSE | ask | defer resume");
  CHECK(run_for(server, "G (request = 1 -> F (grant = 1))") == "FALSE | ask | defer resume");
  CHECK(run_for(server, "EG (grant = 0)") == "TRUE | ask | defer resume");
  CHECK(run_for(server, "E (parked = 0 U grant = 1)") == "TRUE | ask serve");
  CHECK(run_for(server, "AG EF (idle = 1)") == "TRUE");
  const char* const fragile = "a=1; go: a -> b; back: b -> a; fail: b -> c";
  CHECK(run_for(fragile, "AG EF (a = 1)") == "FALSE | go fail");
  CHECK(run_for(fragile, "G F (c = 0)") == "FALSE | go fail |");
}

TEST_CASE("a dead marking repeats in LTL, and has no successor in CTL") {
  CHECK(run_for("p=1", "X (p = 1)") == "TRUE");
  CHECK(run_for("p=1", "X (p = 0)") == "FALSE | |");
  CHECK(run_for("p=1", "AX (p = 0)") == "TRUE");
}

// SPDX-License-Identifier: BSL-1.0
#include "reduce/patterns.hpp"
#include "support/catch.hpp"
#include "support/checking.hpp"
#include "support/random_task.hpp"

#include <pnslice/check/portfolio.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/reduce/reduce.hpp>

#include <cstdlib>
#include <map>

using namespace pnslice;

namespace {

constexpr std::array every_class{
    formula_class::reachability,        formula_class::bounds,           formula_class::deadlock,
    formula_class::nested_reachability, formula_class::ctl_without_next, formula_class::ctl,
    formula_class::ltl_without_next};

formula random_formula(test::dice& roll, const test::model& net, formula_class wanted) {
  for (;;) {
    formula f = formula::reachable(formula::deadlock());
    if (wanted == formula_class::bounds) {
      std::vector<term> terms(roll.between(1, 3));
      for (term& each : terms)
        each = {detail::to_id<place_id>(roll.below(net.places())), roll.one_in(6) ? -1 : 1};
      f = formula::maximum(terms);
    } else if (wanted == formula_class::reachability) {
      const formula condition = random_condition(roll, net, roll.below(3));
      f = roll.one_in(2) ? formula::reachable(condition) : formula::invariant(condition);
    } else if (wanted == formula_class::ltl_without_next ||
               (wanted == formula_class::ctl && roll.one_in(3))) {
      f = random_ltl(roll, net, wanted == formula_class::ctl);
    } else if (wanted != formula_class::deadlock) {
      f = random_ctl(roll, net, roll.between(1, 3));
    } else if (roll.one_in(2)) {
      f = formula::invariant(!formula::deadlock());
    }
    if (detail::class_of(f) == wanted)
      return f;
  }
}

/// A bound, or 1 for true, in each state.
std::vector<wide_int> values_of(const test::model& net, const test::state_graph& graph,
                                const formula& f) {
  if (f.kind() != formula::op::maximum) {
    const std::vector<bool> holds = evaluate(net, graph, f);
    return {holds.begin(), holds.end()};
  }
  std::vector<wide_int> sums(graph.states.size(), f.constant());
  for (std::size_t state = 0; state < sums.size(); ++state)
    for (const term& each : f.terms())
      sums[state] += wide_int{graph.states[state][index(each.place)]} * each.factor;
  return sums;
}

long verdict_of(const test::model& net, const test::state_graph& graph, const formula& f) {
  if (fragment_of(f) == fragment::beyond_ctl)
    return holds_on_all_runs(net, graph, f) ? 1 : 0;
  const auto values = values_of(net, graph, f);
  return static_cast<long>(f.kind() == formula::op::maximum ? std::ranges::max(values) : values[0]);
}

firing_sequence run_to(const test::state_graph& graph, std::size_t target) {
  for (std::size_t state = 0; state < target; ++state) {
    for (const auto& edge : graph.steps[state]) {
      if (edge.target == target) {
        firing_sequence run = run_to(graph, state);
        run.push_back(detail::to_id<transition_id>(edge.transition));
        return run;
      }
    }
  }
  return {};
}

/// The best run of the reduced net must be as good in the original.
void check_translation(const test::model& net, const petri_net& built, const formula& f,
                       const reduced_net& small, const test::state_graph& graph) {
  const bool is_bound = f.kind() == formula::op::maximum;
  if (!is_bound && (fragment_of(f) != fragment::reachability ||
                    goal_of(f).holds_if_reached !=
                        (verdict_of(test::to_model(small.net), graph, small.formula) == 1)))
    return;
  const auto aim = [&](const formula& asked) { return is_bound ? asked : goal_of(asked).goal; };
  const auto values = values_of(test::to_model(small.net), graph,
                                small.verdict && !is_bound ? formula(true) : aim(small.formula));
  const auto best = std::ranges::max_element(values);
  const auto witness =
      small.origin.witness(built, run_to(graph, static_cast<std::size_t>(best - values.begin())));
  REQUIRE(witness.has_value());
  REQUIRE((values_of(net, {{replay(built, *witness)}, {{}}}, aim(f))[0] == *best));
}

/// A lasso of the reduced net must refute the formula in the original.
void check_lasso(const test::model& net, const petri_net& built, const formula& f,
                 const reduced_net& small) {
  if (fragment_of(small.formula) != fragment::beyond_ctl)
    return;
  const verdict found = portfolio{techniques_named(std::vector<std::string>{"product"})}
                            .check(small.net, small.formula)
                            .value();
  if (!found.cycle)
    return;
  const auto lasso = small.origin.lasso(built, *found.witness, *found.cycle);
  REQUIRE(lasso.has_value());
  REQUIRE(!holds_on_all_runs(net, lasso_graph(net, lasso->first, lasso->second), f));
}

/// Returns the uses of each rule.
std::map<std::string, std::size_t> check_reduction(const test::model& net,
                                                   const test::state_graph& graph, const formula& f,
                                                   const reduce_options& options) {
  const petri_net built = test::to_net(net);
  const reduced_net small = reduce(built, f, {}, options);
  if (small.uses.empty())
    return {};
  CAPTURE(test::describe(built), format_formula(built, f), test::describe(small.net),
          format_formula(small.net, small.formula));
  const test::model left = test::to_model(small.net);
  const auto smaller_graph = explore(left, graph.states.size());
  REQUIRE(smaller_graph.has_value());
  REQUIRE(verdict_of(left, *smaller_graph, small.formula) == verdict_of(net, graph, f));
  REQUIRE((left.places() <= net.places() && left.transitions() <= net.transitions() &&
           small.net.arc_count() <= built.arc_count()));
  check_translation(net, built, f, small, *smaller_graph);
  check_lasso(net, built, f, small);
  return small.uses;
}

// Sanitized code is too slow for all the nets, and a few of them leave the rarer rules unused.
constexpr bool all_nets = PNSLICE_SANITIZED == 0;
constexpr unsigned thinning = all_nets ? 1 : 4;

/// Calls `check(net, its states, formula, its class)`. PNSLICE_SEEDS asks for more nets.
void for_random_cases(unsigned nets, const auto& check) {
  for (unsigned seed = 0; seed < test::seed_count(nets); ++seed) {
    test::dice roll(seed);
    const test::model net = test::random_reducible_model(roll);
    if (const auto graph = explore(net, 150))
      for (const formula_class kind : every_class)
        check(net, *graph, random_formula(roll, net, kind), kind);
  }
}

} // namespace

TEST_CASE("each rule alone keeps the verdicts of every class that it declares") {
  std::map<std::pair<std::string, formula_class>, std::size_t> uses;
  const std::vector<any_rule> rules = builtin_rules();
  for_random_cases(2500 / thinning, [&](const auto& net, const auto& graph, const formula& f,
                                        formula_class kind) {
    for (const any_rule& rule : rules)
      if (rule.preserves().contains(kind))
        uses[{rule.name(), kind}] += check_reduction(net, graph, f, {{rule}}).size();
  });
  if constexpr (all_nets) {
    for (const auto& entry : uses) {
      CAPTURE(entry.first.first, entry.first.second);
      CHECK(entry.second >= 5);
    }
  }
}

TEST_CASE("the fixpoint of all rules keeps every verdict") {
  std::map<std::string, std::size_t> uses;
  const reduce_options all;
  reduce_options editing; // Small nets are mostly decided, before the other rules have met.
  std::erase_if(editing.rules,
                [](const any_rule& rule) { return rule.name().ends_with("_conditions"); });
  for_random_cases(4000 / thinning, [&](const auto& net, const auto& graph, const formula& f,
                                        formula_class /*kind*/) {
    for (const reduce_options* options : {&all, &std::as_const(editing)})
      for (const auto& used : check_reduction(net, graph, f, *options))
        ++uses[used.first];
  });
  CHECK(uses.size() >= (all_nets ? all.rules.size() : all.rules.size() / 2));
}

TEST_CASE("a reduction that runs out of work at any point is sound") {
  std::size_t reduced = 0;
  test::dice roll(0);
  reduce_options options;
  for_random_cases(
      150, [&](const auto& net, const auto& graph, const formula& f, formula_class /*kind*/) {
        options.effort = static_cast<double>(roll.below(1000)) * 1e-6;
        reduced += check_reduction(net, graph, f, options).empty() ? 0U : 1U;
      });
  CHECK(reduced > std::size_t{2} * test::seed_count(150));
}

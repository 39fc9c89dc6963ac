// SPDX-License-Identifier: BSL-1.0
// What follows from a net's structure, against brute force.
#include "support/catch.hpp"
#include "support/random_task.hpp"
#include "support/techniques.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

using namespace pnslice;

namespace {

using integer_rows = std::vector<std::vector<std::int64_t>>;

/// Each vector with entries up to `most` that sums the rows to zero.
std::vector<std::vector<std::int64_t>> small_semiflows(const integer_rows& rows,
                                                       std::int64_t most) {
  std::vector<std::vector<std::int64_t>> found;
  for (std::vector<std::int64_t> factors(rows.size());;) {
    std::size_t digit = 0;
    for (; digit < factors.size() && ++factors[digit] > most; ++digit)
      factors[digit] = 0;
    if (digit == factors.size())
      return found;
    std::vector<std::int64_t> sum(rows[0].size());
    for (std::size_t i = 0; i < rows.size(); ++i)
      for (std::size_t j = 0; j < sum.size(); ++j)
        sum[j] += factors[i] * rows[i][j];
    if (std::ranges::count(sum, 0) == std::ssize(sum))
      found.push_back(factors);
  }
}

std::set<std::vector<std::int64_t>>
minimal_among(const std::vector<std::vector<std::int64_t>>& all) {
  const auto is_within = [](const auto& a, const auto& b) {
    return std::ranges::equal(a, b,
                              [](std::int64_t x, std::int64_t y) { return x == 0 || y != 0; });
  };
  std::set<std::vector<std::int64_t>> minimal;
  for (const auto& each : all)
    if (std::ranges::none_of(all, [&](const auto& other) {
          return is_within(other, each) && (!is_within(each, other) || other < each);
        }))
      minimal.insert(each);
  return minimal;
}

/// From the source, place 0, to the sink, place 1. Most are sound until `faults` arcs are added.
test::model random_workflow(test::dice& roll, std::size_t faults) {
  std::vector<std::array<std::vector<std::size_t>, 2>> steps{{{{0}, {1}}}};
  std::size_t places = 2;
  for (std::size_t left = roll.between(2, 7); left != 0; --left) {
    const std::size_t t = roll.below(steps.size());
    const auto old = steps[t];
    const std::size_t kind = roll.below(4);
    if (kind == 0) {
      steps.push_back(old);
      continue;
    }
    if (kind == 1) {
      steps.push_back({{{places}, {places + 1}}});
      steps.push_back({{{places + 1}, {places}}});
      steps[t][1] = {places};
      steps.push_back({{{places + 1}, old[1]}});
    } else {
      steps[t][1] = {places, places + 1};
      steps.push_back({{{places, places + 1}, old[1]}});
    }
    places += 2;
  }
  const std::vector empty(steps.size(), marking(places));
  test::model net{marking(places), empty, empty, empty};
  net.initial[0] = 1;
  for (std::size_t t = 0; t < steps.size(); ++t)
    for (const std::size_t side : {0U, 1U})
      for (const std::size_t p : steps[t].at(side))
        (side == 0 ? net.input : net.output)[t][p] = 1;
  for (; faults != 0 && places > 2; --faults)
    ++(roll.one_in(2) ? net.input
                      : net.output)[roll.below(steps.size())][roll.between(2, places - 1)];
  return net;
}

bool is_sound(const test::model& net, const test::state_graph& graph) {
  marking end(net.places());
  end[1] = 1;
  const formula finished = formula::compare({{place_id{1}}}, comparison::at_least, 1);
  return std::ranges::all_of(graph.states,
                             [&](const marking& each) { return each[1] == 0 || each == end; }) &&
         evaluate(net, graph, formula::invariant(formula::reachable(finished)))[0] &&
         naive_examinations(net, graph).at(static_cast<std::size_t>(examination::quasi_liveness)) ==
             "TRUE";
}

void check_fault(const test::model& net, const verdict& found) {
  if (found.cause == "no dead transitions")
    return;
  test::model rest = net;
  rest.initial = end_of(net, found.witness.value()).value();
  if (found.cause == "proper completion") {
    CHECK(rest.initial[1] != 0);
    CHECK(std::accumulate(rest.initial.begin(), rest.initial.end(), token_count{0}) > 1);
  } else if (const auto ahead = explore(capped(rest), 3000)) {
    CHECK(std::ranges::none_of(ahead->states, [](const marking& each) { return each[1] != 0; }));
    for (const waiting_transition& each : found.waiting)
      CHECK(!evaluate(capped(rest), *ahead,
                      formula::reachable(formula::fireable(each.transition)))[0]);
    for (const auto& [place, tokens] : found.stranded)
      CHECK(rest.initial[index(place)] == tokens);
  }
}

} // namespace

TEST_CASE("the minimal semiflows are those that trying all vectors finds") {
  constexpr std::int64_t most = 4;
  std::size_t compared = 0;
  for (unsigned seed = 0; seed < test::seed_count(400); ++seed) {
    test::dice roll(seed);
    const test::model model = test::random_model(roll, 5, 5);
    const bool of_places = seed % 2 == 0;
    integer_rows rows(of_places ? model.places() : model.transitions());
    for (std::size_t t = 0; t < model.transitions(); ++t)
      for (std::size_t p = 0; p < model.places(); ++p)
        rows[of_places ? p : t].push_back(
            static_cast<std::int64_t>(model.output[t][p] - model.input[t][p]));
    const verdict found = test::embedded()
                              .check(to_net(model), of_places ? net_property::p_invariants
                                                              : net_property::t_invariants)
                              .value();
    std::set<std::vector<std::int64_t>> ours;
    std::int64_t largest = 0;
    for (const semiflow& each : found.semiflows) {
      std::vector<std::int64_t> factors(rows.size());
      for (const auto& [node, factor] : each)
        largest = std::max(
            largest, factors[of_places ? index(node.place()) : index(node.transition())] = factor);
      ours.insert(factors);
    }
    if (largest > most)
      continue;
    CAPTURE(seed);
    REQUIRE(ours == minimal_among(small_semiflows(rows, most)));
    compared += ours.size();
  }
  CHECK(compared > test::seed_count(400) / 4);
}

TEST_CASE("workflow soundness agrees with its definition, and a run shows each fault") {
  std::set<std::string> causes;
  for (unsigned seed = 0; seed < test::seed_count(900); ++seed) {
    test::dice roll(seed);
    const test::model model = random_workflow(roll, seed % 3);
    CAPTURE(seed, test::describe(to_net(model)));
    const verdict found = test::embedded().check(to_net(model), net_property::sound).value();
    const auto graph = explore(model, 2000); // A sound net is bounded.
    REQUIRE(std::get<bool>(found.value) == (graph && is_sound(model, *graph)));
    if (!std::get<bool>(found.value))
      check_fault(model, found);
    causes.insert(found.cause);
  }
  CHECK(causes.size() == 4);
}

TEST_CASE("soundness starts from the source, and is defined only for workflow nets") {
  const auto judged = [](const char* text) {
    return test::embedded().check(test::make_net(text), net_property::sound).value();
  };
  CHECK(std::get<bool>(judged("; t: in -> out").value));
  CHECK_THAT(judged("; t: in -> out").warning,
             test::mentions("one token on the source place 'in'"));
  CHECK(judged("a=1; t: a -> b c").cause ==
        "it is no workflow net: 'b' and 'c' are both sink places");
}

TEST_CASE("whatever one technique says of a global property or of dead transitions is true") {
  std::map<std::string, unsigned> answered;
  for (unsigned seed = 0; seed < test::seed_count(200); ++seed) {
    test::dice roll(seed);
    const test::model model = test::random_net(roll);
    const auto graph = explore(model);
    if (!graph)
      continue;
    const petri_net net = to_net(model);
    const std::vector<std::string> expected = naive_examinations(model, *graph);
    std::vector<node_id> dead;
    for (const transition_id t : transitions(net))
      if (!evaluate(model, *graph, formula::reachable(formula::fireable(t)))[0])
        dead.emplace_back(t);
    for (const any_technique& each : all_techniques()) {
      const portfolio brief{
          {each},
          {.work_budget = 300'000,
           .reduction_effort = seed % 2 == 0 ? std::optional(1.0) : std::nullopt}};
      CAPTURE(seed, each.name(), test::describe(net));
      for (auto i = static_cast<std::size_t>(examination::reachability_deadlock);
           i < expected.size(); ++i)
        if (const auto found = brief.check(net, static_cast<examination>(i)); found.known()) {
          CAPTURE(i);
          REQUIRE(test::text_of(found) == expected[i]);
          ++answered[each.name()];
        }
      if (const auto found = brief.check(net, net_property::dead_transitions); found.known())
        REQUIRE(found.value().culprits == dead);
    }
  }
  for (const char* name : {"search", "state_equation", "diagrams"})
    CHECK(answered.at(name) > answered.at("lassos"));
}

TEST_CASE("on unbounded nets, the state equation and bounds contradict no run") {
  std::array<unsigned, 2> decided{};
  for (unsigned seed = 0; seed < test::seed_count(1500); ++seed) {
    test::dice roll(seed);
    const test::model model = test::random_model(roll, 5, 6);
    const auto part = explore(model) ? std::nullopt : explore(capped(model), 3000);
    if (!part)
      continue;
    const petri_net net = to_net(model);
    CAPTURE(seed, test::describe(net));
    const formula goal = random_condition(roll, model, 3);
    const auto found =
        test::only("state_equation", {.work_budget = 300'000}).check(net, formula::reachable(goal));
    if (found.known() && found.value().witness)
      REQUIRE(reaches(model, *found.value().witness, goal));
    else if (found.known())
      REQUIRE(std::ranges::none_of(
          part->states, [&](const marking& each) { return holds_at(model, each, goal); }));
    decided.at(test::text_of(found) == "TRUE") += found.known() ? 1U : 0U;

    token_count seen = 0;
    for (const marking& tokens : part->states)
      seen = std::max(seen, tokens[0]);
    const auto bound =
        test::embedded({.work_budget = 2'000'000}).check(net, formula::maximum({{place_id{0}}}));
    if (!bound.known())
      REQUIRE(bound.failure().interval.value().most.value_or(seen) >= seen);
    else if (const wide_int* const most = std::get_if<wide_int>(&bound.value().value))
      REQUIRE(*most >= seen);
    else
      REQUIRE(
          end_of(
              model,
              test::embedded().check(net, parse_formula(net, "EF p0 > 50")).value().witness.value())
              .value()[0] > 50);
  }
  CHECK(std::ranges::min(decided) > test::seed_count(1500) / 100);
}

TEST_CASE("no answer rests on overflow") {
  const petri_net net =
      test::make_net("p=4000000000000000001; t: 2000000000000000000*p -> 3000000001*q");
  const auto by_equation = [&](const char* text) {
    return test::text_of(test::only("state_equation").check(net, parse_formula(net, text)));
  };
  CHECK(by_equation("EF (p = 1 AND q = 6000000002)") != "FALSE");
  CHECK(by_equation("EF p = 0") != "TRUE");
  CHECK(test::text_of(test::embedded().check(net, parse_formula(net, "MAX(q)"))) == "6000000002");
}

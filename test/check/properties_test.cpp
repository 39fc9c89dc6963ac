// SPDX-License-Identifier: BSL-1.0
// The net properties against their definitions, read literally.
#include "support/catch.hpp"
#include "support/checking.hpp"

#include <pnslice/check/detail/jobs/analyses.hpp>

#include <map>
#include <set>

using namespace pnslice;

namespace {

using matrix = std::vector<marking>;

template <class Holds>
bool for_all(std::size_t count, Holds holds) {
  for (std::size_t i = 0; i < count; ++i)
    if (!holds(i))
      return false;
  return true;
}

template <class Holds>
bool for_all_pairs(std::size_t rows, std::size_t columns, Holds holds) {
  return for_all(rows * columns,
                 [&](std::size_t cell) { return holds(cell / columns, cell % columns); });
}

/// A row or a column of a matrix as a bit set.
std::uint32_t row_bits(const marking& row) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < row.size(); ++i)
    bits |= row[i] != 0 ? 1U << i : 0;
  return bits;
}

std::uint32_t column_bits(const matrix& rows, std::size_t p) {
  marking column(rows.size());
  std::ranges::transform(rows, column.begin(), [&](const marking& row) { return row[p]; });
  return row_bits(column);
}

std::vector<place_set> siphons_by_trying_all(const matrix& input, const matrix& output) {
  std::vector<std::uint32_t> minimal;
  for (std::uint32_t set = 1; set < 1U << input[0].size(); ++set)
    if (for_all(input.size(),
                [&](std::size_t t) {
                  return (row_bits(output[t]) & set) == 0 || (row_bits(input[t]) & set) != 0;
                }) &&
        std::ranges::none_of(minimal, [&](std::uint32_t smaller) { return (smaller & ~set) == 0; }))
      minimal.push_back(set);
  std::vector<place_set> sets(minimal.size());
  for (std::size_t i = 0; i < sets.size(); ++i)
    for (std::uint32_t p = 0; p < input[0].size(); ++p)
      if ((minimal[i] >> p & 1U) != 0)
        sets[i].insert(place_id{p});
  std::ranges::sort(sets, std::ranges::lexicographical_compare);
  return sets;
}

using step_lists = std::vector<std::vector<test::state_graph::step>>;

bool is_persistent(const step_lists& steps) {
  const auto after = [&](const std::set<std::size_t>& states, std::size_t label) {
    std::set<std::size_t> next;
    for (const std::size_t state : states)
      for (const auto& step : steps[state])
        if (step.transition % 3 == label)
          next.insert(step.target);
    return next;
  };
  return for_all(steps.size(), [&](std::size_t state) {
    return for_all_pairs(3, 3, [&](std::size_t a, std::size_t b) {
      const auto after_ab = after(after({state}, a), b);
      return a == b || after({state}, a).empty() || after({state}, b).empty() ||
             std::ranges::any_of(after(after({state}, b), a),
                                 [&](std::size_t end) { return after_ab.contains(end); });
    });
  });
}

std::map<net_property, bool> behaviour_by_definition(const test::model& net,
                                                     const test::state_graph& graph) {
  using enum net_property;
  const auto holds = [&](const formula& f) -> bool { return evaluate(net, graph, f)[0]; };
  const auto can_fire = [](std::size_t t) {
    return formula::reachable(formula::fireable(detail::to_id<transition_id>(t)));
  };
  const auto rivals_all = [&](auto get_along) {
    return for_all_pairs(graph.states.size(), net.places(), [&](std::size_t state, std::size_t p) {
      const auto& steps = graph.steps[state];
      return for_all_pairs(steps.size(), steps.size(), [&](std::size_t a, std::size_t b) {
        const token_count first = net.input[steps[a].transition][p];
        const token_count second = net.input[steps[b].transition][p];
        return a == b || first == 0 || second == 0 ||
               get_along(first + second, graph.states[state][p]);
      });
    });
  };
  step_lists reversed(graph.states.size());
  for (std::size_t state = 0; state < graph.states.size(); ++state)
    for (const auto& step : graph.steps[state])
      reversed[step.target].push_back({step.transition, state});
  return {
      {bounded, true},
      {safe, std::ranges::all_of(
                 graph.states, [](const marking& tokens) { return std::ranges::max(tokens) < 2; })},
      {bcf, rivals_all([](token_count /*needed*/, token_count /*held*/) { return false; })},
      {bicf, rivals_all(std::less_equal{})},
      {simply_live, for_all(net.transitions(), [&](std::size_t t) { return holds(can_fire(t)); })},
      {strongly_live,
       for_all(net.transitions(),
               [&](std::size_t t) { return holds(formula::invariant(can_fire(t))); })},
      {reversible, holds(formula::invariant(formula::reachable(formula::initial())))},
      {deadlock_free, !holds(formula::reachable(formula::deadlock()))},
      {persistent, is_persistent(graph.steps)},
      {backwards_persistent, is_persistent(reversed)}};
}

/// The run of a property that fails must lead to a marking that shows it.
void check_counterexample(test::model model, const petri_net& net, net_property property,
                          const verdict& found) {
  using enum net_property;
  constexpr std::array shown_by_a_run{safe,       deadlock_free, reversible, strongly_live,
                                      persistent, bcf,           bicf};
  if (std::ranges::count(shown_by_a_run, property) == 0)
    return;
  REQUIRE(found.witness.has_value());
  const marking start = std::exchange(model.initial, replay(net, *found.witness));
  const test::state_graph later = explore(model).value();
  if (property == safe)
    REQUIRE(std::ranges::max(model.initial) > 1);
  else if (property == deadlock_free)
    REQUIRE(later.steps[0].empty());
  else if (property == reversible)
    REQUIRE(std::ranges::count(later.states, start) == 0);
  else if (property == strongly_live)
    REQUIRE_FALSE(evaluate(
        model, later, formula::reachable(formula::fireable(found.culprits.at(0).transition())))[0]);
  else
    REQUIRE(later.steps[0].size() > 1);
}

std::string with_witness(std::string_view net_text, net_property property) {
  const petri_net net = test::make_net(net_text);
  const auto found = test::embedded().check(net, property);
  std::string text = test::text_of(found);
  for (const node_id node : found.value().culprits)
    text.append(" ").append(node.is_place() ? net.id(node.place()) : net.id(node.transition()));
  if (found.value().witness)
    for (const transition_id t : *found.value().witness)
      text.append(" @").append(net.id(t));
  return text;
}

} // namespace

TEST_CASE("structural properties, siphons and traps match their definitions") {
  using enum net_property;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    test::dice roll(seed);
    test::model net = test::random_model(roll, 10, seed % 2 == 0 ? 4 : 12);
    for (matrix* arcs : {&net.input, &net.output, &net.inhibitor})
      for (marking& row : *arcs)
        std::ranges::replace_if(
            row, [](token_count weight) { return weight > 1; }, 1);
    const std::vector<question> questions{free_choice, asymmetric_choice, conflict_free, siphons,
                                          traps};
    const auto answers = test::embedded().check_all(to_net(net), questions);
    const std::vector<verdict::value_type> expected{
        for_all_pairs(net.transitions(), net.transitions(),
                      [&](std::size_t t, std::size_t u) {
                        return net.input[t] == net.input[u] ||
                               (row_bits(net.input[t]) & row_bits(net.input[u])) == 0;
                      }),
        for_all_pairs(net.places(), net.places(),
                      [&](std::size_t p, std::size_t q) {
                        const std::uint32_t shared =
                            column_bits(net.input, p) & column_bits(net.input, q);
                        return shared == 0 || shared == column_bits(net.input, p) ||
                               shared == column_bits(net.input, q);
                      }),
        for_all(net.places(),
                [&](std::size_t p) {
                  return std::popcount(column_bits(net.input, p)) < 2 ||
                         (column_bits(net.input, p) & ~column_bits(net.output, p)) == 0;
                }),
        siphons_by_trying_all(net.input, net.output), siphons_by_trying_all(net.output, net.input)};
    for (std::size_t i = 0; i < questions.size(); ++i)
      REQUIRE((answers[i].value().value == expected[i]));
  }
}

TEST_CASE("behavioural properties match their definitions, alone and together") {
  for (unsigned seed = 0; seed < 400; ++seed) {
    test::dice roll(seed);
    const test::model model =
        seed % 2 == 0 ? test::random_model(roll, 5, 5) : test::random_machines(roll);
    const auto graph = explore(model, 80);
    if (!graph)
      continue;
    const petri_net net = test::with_repeated_labels(to_net(model));
    const auto expected = behaviour_by_definition(model, *graph);
    std::vector<question> questions;
    questions.reserve(expected.size());
    for (const auto& each : expected)
      questions.emplace_back(each.first);
    const auto together = test::embedded().check_all(net, questions);
    for (std::size_t i = 0; i < questions.size(); ++i) {
      const auto property = std::get<net_property>(questions[i]);
      CAPTURE(seed, property_name(property));
      REQUIRE(std::get<bool>(together[i].value().value) == expected.at(property));
      REQUIRE(test::text_of(test::embedded().check(net, property)) == test::text_of(together[i]));
      if (!expected.at(property))
        check_counterexample(model, net, property, together[i].value());
    }
  }
}

TEST_CASE("a property that fails says why") {
  using enum net_property;
  const std::string choice = "s=1; go: s -> p; t: p -> q; u: p -> 2*r; dead: q r ->";
  CHECK(with_witness(choice, plain) == "FALSE u r");
  CHECK(with_witness(choice, simply_live) == "FALSE dead");
  CHECK(with_witness(choice, weakly_live) == "FALSE go");
  CHECK(with_witness(choice, bcf) == "FALSE t u p @go");
  CHECK(with_witness(choice, persistent) == "FALSE t u @go");
  CHECK(with_witness(choice, safe) == "FALSE r @go @u");
  CHECK(with_witness(choice, reversible) == "FALSE @go");
  CHECK(with_witness("s=1; go: s -> p; t: p ->", deadlock_free) == "FALSE @go @t");
  CHECK(with_witness(choice, free_choice) == "undefined");
  CHECK(with_witness("; t: a b ->; u: b c ->; v: c ->", free_choice) == "FALSE t u");
  CHECK(with_witness("; t: a b ->; u: b c ->; v: c ->", asymmetric_choice) == "FALSE b c");
  CHECK(with_witness("alone; t: a -> b", isolated_elements) == "TRUE alone");
}

TEST_CASE("in an unbounded net, coverability answers what is still defined") {
  using enum net_property;
  const std::string pump = "a=1; ab: a -> b pile; ba: b -> a; never: a b pile ->";
  CHECK_THAT(with_witness(pump, bounded), test::mentions("FALSE pile @ab @ba"));
  CHECK(with_witness(pump, simply_live) == "FALSE never");
  CHECK(with_witness(pump, reversible) == "undefined");
}

TEST_CASE("past a limit, only the structural properties are known") {
  const petri_net net = test::make_net("p=1000000000; t: p -> q");
  const std::vector<question> questions(apt_properties.begin(), apt_properties.end());
  const auto answers =
      test::embedded().check_all(net, questions, {.time = std::chrono::seconds(0)});
  for (std::size_t i = 0; i < answers.size(); ++i)
    CHECK(answers[i].known() == !detail::is_behavioural(apt_properties.at(i)));
  CHECK(test::embedded({.siphon_work_budget = 1}).check(net, net_property::siphons).failure().why ==
        unknown::cause::work_limit);
}

// SPDX-License-Identifier: BSL-1.0
// Cores of random nets, judged by brute force on matrices.
#include "support/catch.hpp"
#include "support/coloured_model.hpp"
#include "support/random_task.hpp"

#include <pnslice/cores.hpp>
#include <pnslice/logic/text.hpp>

#include <algorithm>
#include <concepts>
#include <map>

using namespace pnslice;

namespace {

/// The same numbers, but the other places have no arcs, and the other transitions never fire.
test::model only_nodes(test::model net, std::predicate<std::size_t> auto keeps_place,
                       std::predicate<std::size_t> auto keeps_transition) {
  for (std::size_t t = 0; t < net.transitions(); ++t) {
    for (std::size_t p = 0; p < net.places(); ++p)
      if (!keeps_place(p))
        net.input[t][p] = net.output[t][p] = net.inhibitor[t][p] = net.initial[p] = 0;
    net.input[t].push_back(keeps_transition(t) ? 0 : 1);
    net.output[t].push_back(0);
    net.inhibitor[t].push_back(0);
  }
  net.initial.push_back(0);
  return net;
}

bool has_place(const slice& core, std::size_t p) {
  return core.contains(detail::to_id<place_id>(p));
}
bool has_transition(const slice& core, std::size_t t) {
  return core.contains(detail::to_id<transition_id>(t));
}

test::model only_core(const test::model& net, const slice& core) {
  return only_nodes(
      net, [&](std::size_t p) { return has_place(core, p); },
      [&](std::size_t t) { return has_transition(core, t); });
}

/// Nothing if there are too many states.
std::optional<std::string> brute_verdict(const test::model& net, const formula& f, bool is_ltl) {
  if (!is_ltl)
    return test::naive_answer(net, f, 2000);
  const auto graph = test::explore(net);
  if (!graph)
    return std::nullopt;
  return test::holds_on_all_runs(net, *graph, f) ? "TRUE" : "FALSE";
}

bool can_fire(const test::model& net, const firing_sequence& steps) {
  std::optional<marking> tokens = net.initial;
  for (const transition_id t : steps)
    tokens = tokens ? net.fired(*tokens, index(t)) : std::nullopt;
  return tokens.has_value();
}

void check_has_guards(const test::model& net, const slice& core) {
  for (const transition_id t : core.transitions)
    for (std::size_t p = 0; p < net.places(); ++p)
      CHECK((has_place(core, p) || net.input[index(t)][p] + net.inhibitor[index(t)][p] == 0));
}

/// Whatever can enable a transition through a guard that the core has, is in the core.
void check_is_closed(const test::model& net, const slice& core) {
  for (const transition_id t : core.transitions)
    for (const place_id p : core.places)
      for (std::size_t u = 0; u < net.transitions(); ++u)
        if ((net.input[index(t)][index(p)] != 0 && net.raises(u, index(p))) ||
            (net.inhibitor[index(t)][index(p)] != 0 && net.lowers(u, index(p))))
          CHECK(has_transition(core, u));
}

test::model edited_outside(test::model net, const slice& core, test::dice& roll) {
  for (std::size_t p = 0; p < net.places(); ++p)
    if (!has_place(core, p)) {
      net.initial[p] = static_cast<token_count>(roll.below(4));
      const std::size_t t = roll.below(net.transitions());
      net.input[t][p] = net.inhibitor[t][p] = 0;
    }
  return net;
}

struct core_tally {
  std::map<core_kind, unsigned> kinds;
  unsigned compared = 0;
  unsigned smaller = 0;

  void judge(const test::model& net, const formula& f, bool is_ltl, const std::string& expected,
             const formula_core& core, test::dice& roll) {
    const petri_net whole_net = test::to_net(net);
    INFO(test::describe(whole_net)
         << "\n"
         << format_formula(whole_net, f) << "\n"
         << core_kind_name(core.kind) << ": " << test::describe(whole_net, core));
    REQUIRE(test::text_of(core.verdict) == expected);
    ++kinds[core.kind];
    smaller += core.size() < net.places() + net.transitions() ? 1U : 0U;
    CHECK((support(whole_net, f) - core.places).empty());
    if (const auto own = brute_verdict(only_core(net, core), f, is_ltl)) {
      ++compared;
      CHECK(*own == expected);
    }
    REQUIRE(core.steps.has_value() ==
            (core.kind == core_kind::run || core.kind == core_kind::both));
    if (core.steps) {
      CHECK(can_fire(net, core.steps->transitions));
      CHECK(can_fire(only_core(net, core), core.steps->transitions));
    }
    if (core.kind != core_kind::proof && core.kind != core_kind::both)
      return check_has_guards(net, core);
    if (core.kind == core_kind::proof && !detail::mentions(f, formula::op::fireable) &&
        !detail::mentions(f, formula::op::deadlock))
      check_is_closed(net, core);
    if (const auto edited = brute_verdict(edited_outside(net, core, roll), f, is_ltl))
      CHECK(*edited == expected);
  }
};

} // namespace

TEST_CASE("a core has the net's verdict, for a reason that carries over") {
  core_tally tally;
  const unsigned seeds = test::seed_count(2400);
  for (unsigned seed = 0; seed < seeds; ++seed)
    if (const auto task = test::make_task(seed)) {
      CAPTURE(seed);
      test::dice roll(seed);
      tally.judge(task->net, task->formula, false, task->expected,
                  compute_core(test::to_net(task->net), task->formula), roll);
    }
  for (const core_kind kind :
       {core_kind::run, core_kind::proof, core_kind::both, core_kind::slice, core_kind::net})
    CHECK(tally.kinds[kind] > 0);
  CHECK(tally.compared > seeds / 2);
  CHECK(tally.smaller > seeds / 3);
}

TEST_CASE("so has a core for LTL") {
  core_tally tally;
  const unsigned seeds = test::seed_count(1000);
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    test::dice roll(seed);
    const test::model net = roll.one_in(2) ? test::random_model(roll, 6, 6) : random_machines(roll);
    const formula f = test::random_ltl(roll, net, seed % 3 == 0);
    if (const auto expected = brute_verdict(net, f, true))
      tally.judge(net, f, true, *expected, compute_core(test::to_net(net), f), roll);
  }
  CHECK(tally.kinds[core_kind::run] > seeds / 10);
  CHECK(tally.kinds[core_kind::proof] > seeds / 20);
}

TEST_CASE("with little work a core is larger, and still right") {
  std::array<std::size_t, 3> sizes{};
  const std::array<std::uint64_t, 3> budgets{0, 30'000, usual_core_work};
  core_tally tally;
  for (unsigned seed = 0; seed < test::seed_count(600); ++seed)
    if (const auto task = test::make_task(seed))
      for (std::size_t i = 0; i < budgets.size(); ++i) {
        CAPTURE(seed, i);
        test::dice roll(seed);
        const petri_net net = test::to_net(task->net);
        const formula_core core = compute_core(net, task->formula, {}, budgets.at(i));
        tally.judge(task->net, task->formula, false, task->expected, core, roll);
        CHECK(slice(core) == slice(compute_core(net, task->formula, {}, budgets.at(i))));
        sizes.at(i) += core.size();
      }
  CHECK(sizes[0] >= sizes[1]);
  CHECK(sizes[1] > sizes[2]);
}

namespace {

/// A host's checker, which gives verdicts and no runs.
struct brute_checker {
  unsigned* questions;

  [[nodiscard]] static std::string name() { return "brute"; }
  [[nodiscard]] answer<verdict> check(const petri_net& net, const question& asked,
                                      const limits& /*bounds*/) const {
    ++*questions;
    const auto& f = std::get<formula>(asked);
    const auto text = test::naive_answer(test::to_model(net), f);
    if (!text)
      return unknown{unknown::cause::work_limit, "too many states"};
    return f.kind() == formula::op::maximum ? verdict{wide_int(std::stoll(*text))}
                                            : verdict{*text == "TRUE"};
  }
};

} // namespace

TEST_CASE("a host's checker can drive the search for a core") {
  core_tally tally;
  unsigned questions = 0;
  const unsigned seeds = test::seed_count(600);
  for (unsigned seed = 0; seed < seeds; ++seed)
    if (const auto task = test::make_task(seed)) {
      CAPTURE(seed);
      test::dice roll(seed);
      const formula_core core = compute_core(test::to_net(task->net), task->formula,
                                             {.checker = brute_checker{&questions}});
      if (core.verdict.known())
        tally.judge(task->net, task->formula, false, task->expected, core, roll);
    }
  CHECK(questions > seeds / 4);
  CHECK(tally.kinds[core_kind::proof] > seeds / 20);
}

TEST_CASE("the core of a coloured net has its verdict, and so has the file that is written") {
  std::map<core_kind, unsigned> kinds;
  const unsigned seeds = test::seed_count(400);
  for (unsigned seed = 0; seed < seeds; ++seed) {
    test::dice roll(seed);
    const test::coloured_model given = test::coloured_model::random(roll);
    const model whole_model(given.pnml);
    const petri_net& shape = whole_model.bare_net();
    const auto counted = detail::to_id<place_id>(roll.below(shape.place_count()));
    std::vector<term> colours;
    for (std::size_t p = 0; p < given.place_origins.size(); ++p)
      if (given.place_origins[p] == index(counted))
        colours.push_back({detail::to_id<place_id>(p), 1});
    const auto bound = static_cast<int>(roll.below(5));
    const comparison how = roll.one_in(2) ? comparison::at_least : comparison::less;
    const auto asked_of = [&](const std::vector<term>& sum) {
      return std::array{formula::reachable(formula::compare(sum, how, bound)),
                        formula::maximum(sum, 0), formula::reachable(formula::deadlock())}
          .at(seed % 4 % 3);
    };
    const auto expected = test::naive_answer(given.unfolded, asked_of(colours));
    if (!expected)
      continue;
    const std::string text = format_formula(shape, asked_of({{counted, 1}}));
    const model_core core = compute_core(whole_model, text).value();
    CAPTURE(seed, text, core_kind_name(core.kind), test::describe(shape, core));
    ++kinds[core.kind];
    REQUIRE(test::text_of(core.verdict) == *expected);
    const test::model part = only_nodes(
        given.unfolded, [&](std::size_t p) { return has_place(core, given.place_origins[p]); },
        [&](std::size_t t) { return has_transition(core, given.transition_origins[t]); });
    CHECK(test::naive_answer(part, asked_of(colours)).value_or(*expected) == *expected);
    if (const auto own = check(whole_model.part(core), text, {.time = std::chrono::seconds(2)});
        own.known())
      CHECK(test::text_of(own) == *expected);
    CHECK(std::ranges::all_of(core.colours,
                              [&](const auto& each) { return core.contains(each.first); }));
  }
  for (const core_kind kind : {core_kind::run, core_kind::proof, core_kind::both})
    CHECK(kinds[kind] > seeds / 40);
}

// SPDX-License-Identifier: BSL-1.0
// Answers about random nets with features, against brute force in whole and in half steps.
#include "support/catch.hpp"
#include "support/checking.hpp"
#include "support/featured_model.hpp"
#include "support/random_task.hpp"

#include <pnslice/check/global_properties.hpp>
#include <pnslice/cores.hpp>
#include <pnslice/evidence/verify.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/model/detail/model_rule.hpp>
#include <pnslice/model/model_game.hpp>
#include <pnslice/slicing.hpp>
#include <pnslice/timed/detail/tick_graph.hpp>
#include <pnslice/timed/detail/zone_graph.hpp>
#include <pnslice/workflow/certify.hpp>
#include <pnslice/workflow/model_runs.hpp>

#include <deque>
#include <numeric>

namespace rules {
using namespace pnslice;
using test::feature_kind;
using test::stepped_graph;
using op = formula::op;

namespace {

struct random_case {
  test::dice roll;
  test::featured_model given;
  model opened;
  /// Whether steps of time lose nothing. Otherwise they find only some of what can happen.
  bool is_closed;
  int steps_per_unit;
  std::optional<stepped_graph> truth;

  random_case(unsigned seed, feature_kind kind, bool has_open_bounds)
      : roll(seed), given(test::featured_model::random(roll, kind, has_open_bounds)),
        opened(given.file()),
        is_closed(!has_open_bounds && kind != feature_kind::intervals_and_priorities &&
                  kind != feature_kind::stopwatches),
        steps_per_unit(is_closed && seed % 2 == 0 ? 1 : 2),
        truth(given.explore(whole(opened.bare_net()), steps_per_unit, 1500)) {}

  [[nodiscard]] static formula tokens_are(std::size_t p, comparison how, token_count count) {
    return formula::compare({{detail::to_id<place_id>(p)}}, how, count);
  }

  [[nodiscard]] formula random_atom() {
    return tokens_are(roll.below(given.net.places()),
                      roll.one_in(3) ? comparison::equal : comparison::greater, roll.below(2));
  }

  [[nodiscard]] formula random_goal() {
    return roll.one_in(2) ? random_atom() : random_atom() && random_atom();
  }

  [[nodiscard]] bool holds(const stepped_graph::state& state, const formula& condition) const {
    return holds_in(opened.bare_net(), state.tokens,
                    detail::map_atoms(condition, [&](const formula& atom) {
                      return atom.kind() == op::deadlock ? formula(state.is_dead) : atom;
                    }));
  }

  [[nodiscard]] answer<verdict> ask(const question& asked, bool slices = true) const {
    check_options options{.run = true};
    options.builtin.options.work_budget = 3'000'000;
    options.builtin.options.reduction_effort = slices ? std::optional(1.0) : std::nullopt;
    return check(opened, asked, options);
  }

  [[nodiscard]] stepped_graph::state end_of(const verdict& found) const {
    REQUIRE(found.witness);
    const std::optional<stepped_graph::state> end = given.replay(*found.whole_run());
    REQUIRE(end);
    return *end;
  }

  /// In steps.
  [[nodiscard]] std::optional<int> earliest(const stepped_graph& graph, const formula& goal) const {
    std::vector<bool> is_seen(graph.states.size());
    for (std::deque<std::pair<std::size_t, int>> open{{0, 0}}; !open.empty();) {
      const auto [state, time] = open.front();
      open.pop_front();
      if (is_seen[state])
        continue;
      is_seen[state] = true;
      if (holds(graph.states[state], goal))
        return time;
      for (const auto& each : graph.states[state].firings)
        open.emplace_front(each.target, time);
      if (graph.states[state].later)
        open.emplace_back(*graph.states[state].later, time + 1);
    }
    return std::nullopt;
  }

  /// By state: whether a run can go on for ever, or to a dead end, while the condition holds.
  [[nodiscard]] std::vector<bool> can_last(const formula& condition, bool may_idle) const {
    std::vector<bool> lasts;
    for (const stepped_graph::state& each : truth->states)
      lasts.push_back(holds(each, condition));
    for (bool has_changed = true; std::exchange(has_changed, false);)
      for (std::size_t i = 0; i < lasts.size(); ++i) {
        const stepped_graph::state& own = truth->states[i];
        if (lasts[i] && !own.is_dead &&
            !(own.later && lasts[*own.later] && (may_idle || own.later != i)) &&
            std::ranges::none_of(own.firings,
                                 [&](const auto& each) { return lasts[each.target]; })) {
          lasts[i] = false;
          has_changed = true;
        }
      }
    return lasts;
  }

  /// In steps. Requires that every run meets the goal.
  [[nodiscard]] int latest(const formula& goal, std::size_t state,
                           std::map<std::size_t, int>& known) const {
    const stepped_graph::state& own = truth->states[state];
    if (holds(own, goal) || known.contains(state))
      return known[state];
    int most = own.later ? 1 + latest(goal, *own.later, known) : 0;
    for (const auto& each : own.firings)
      most = std::max(most, latest(goal, each.target, known));
    return known[state] = most;
  }
};

constexpr auto untimed_kinds =
    std::to_array({feature_kind::resets, feature_kind::guards, feature_kind::varying_weights,
                   feature_kind::priorities, feature_kind::levels});

/// Calls `test(case)` on those with few states, and requires that there are enough.
template <std::invocable<random_case&> Test>
void for_random_cases(feature_kind kind, bool has_open_bounds, unsigned usual_count, Test test) {
  // Many nets are too large for brute force, so a handful of seeds may leave none.
  const unsigned seeds = std::max(test::seed_count(usual_count), 24U);
  unsigned tried = 0;
  for (unsigned seed = 0; seed < seeds; ++seed)
    if (random_case each(seed, kind, has_open_bounds);
        each.truth && !each.opened.obstacles().empty()) {
      CAPTURE(kind, has_open_bounds, seed, each.given.file());
      test(each);
      ++tried;
    }
  CAPTURE(kind);
  CHECK(tried > seeds / 4);
}

bool is_true(const answer<verdict>& found) {
  return std::get<bool>(found.value().value);
}

void check_goal(const random_case& each, const formula& goal, bool slices) {
  CAPTURE(format_formula(each.opened.bare_net(), goal), slices);
  const bool is_reached = each.earliest(*each.truth, goal).has_value();
  const answer<verdict> found = each.ask(formula::reachable(goal), slices);
  CAPTURE(test::text_of(found));
  if (!found.known() && !each.is_closed &&
      (!is_reached || each.given.kind == feature_kind::stopwatches))
    return;
  REQUIRE(is_true(found) >= is_reached);
  if (is_true(found))
    REQUIRE(each.holds(each.end_of(found.value()), goal));
  // Tokens can be of the wrong age only between two steps.
  if (each.is_closed &&
      !(each.given.kind == feature_kind::ages && detail::mentions(goal, op::deadlock)))
    REQUIRE(is_true(found) == is_reached);
}

} // namespace

TEST_CASE("goals, deadlocks and bounds under each firing rule are those of brute force") {
  using enum feature_kind;
  const auto [kind, is_open] =
      GENERATE(table<feature_kind, bool>({{resets, false},
                                          {guards, false},
                                          {varying_weights, false},
                                          {priorities, false},
                                          {levels, false},
                                          {intervals, false},
                                          {intervals, true},
                                          {intervals_and_priorities, false},
                                          {intervals_and_priorities, true},
                                          {stopwatches, false},
                                          {races, false},
                                          {ages, false},
                                          {ages, true}}));
  for_random_cases(kind, is_open, 100, [](random_case& each) {
    check_goal(each, each.random_goal(), true);
    check_goal(each, each.random_goal(), false);
    check_goal(each, formula::deadlock() && each.random_atom(), true);
    check_goal(each, !formula::deadlock() && each.random_atom(), true);
    if (!each.is_closed)
      return;
    const std::size_t p = each.roll.below(each.given.net.places());
    token_count most = 0;
    for (const marking& tokens : each.truth->markings())
      most = std::max(most, tokens[p]);
    REQUIRE(test::text_of(each.ask(formula::maximum({{detail::to_id<place_id>(p)}}))) ==
            std::to_string(most));
    REQUIRE(test::text_of(each.ask(net_property::dead_transitions)) ==
            std::to_string(each.given.net.transitions() - each.truth->fired().size()));
    const std::size_t t = each.roll.below(each.given.net.transitions());
    REQUIRE(
        is_true(each.ask(formula::reachable(formula::fireable(detail::to_id<transition_id>(t))))) ==
        each.truth->fired().contains(t));
  });
}

TEST_CASE("whole units of time and zones reach the same markings as brute force") {
  for_random_cases(feature_kind::ages, false, 300, [](random_case& each) {
    const detail::firing_rule rule = detail::rule_of(each.opened);
    const place_set counted{detail::to_id<place_id>(each.roll.below(each.given.net.places()))};
    const auto seen_in = [&](const std::set<marking>& all, bool counts_all) {
      std::set<marking> seen;
      for (const marking& tokens : all)
        seen.insert(counts_all ? marking(tokens.begin(),
                                         tokens.begin() + std::ssize(each.given.net.initial))
                               : marking{tokens[index(*counted.begin())]});
      return seen;
    };
    budget meter({});
    for (const bool counts_all : {true, false}) {
      const detail::zone_detail kept{.counted = counts_all ? std::nullopt : std::optional(counted)};
      detail::tick_graph ticks(rule, kept.counted, std::nullopt, meter);
      detail::zone_graph zones(rule, kept, detail::zone_graph::joining::into_any, std::nullopt,
                               meter);
      for (detail::state_source* states : std::array<detail::state_source*, 2>{&ticks, &zones}) {
        std::set<marking> reached;
        for (std::uint32_t state = 0; state < states->size(); ++state) {
          states->go_to(state);
          reached.insert(states->tokens());
          static_cast<void>(states->targets());
        }
        REQUIRE(seen_in(reached, counts_all) == seen_in(each.truth->markings(), counts_all));
      }
    }
  });
}

TEST_CASE("CTL, LTL, liveness and the state space without time are those of brute force") {
  for_random_cases(GENERATE(from_range(untimed_kinds)), false, 80, [](random_case& each) {
    // The oracles read FIREABLE and DEADLOCK off the arcs, so each becomes a place.
    test::state_graph graph = each.truth->without_waits();
    const std::size_t places = each.given.net.places();
    std::size_t edges = 0;
    for (std::size_t i = 0; i < graph.states.size(); ++i) {
      graph.states[i].resize(places + each.given.net.transitions());
      graph.states[i].push_back(graph.steps[i].empty() ? 1 : 0);
      for (const auto& step : graph.steps[i])
        graph.states[i][places + step.transition] = 1;
      edges += graph.steps[i].size();
    }
    const auto seen = [&](const formula& f) {
      return detail::map_atoms(f, [&](const formula& atom) {
        if (atom.kind() != op::fireable && atom.kind() != op::deadlock)
          return over_places(each.opened.bare_net(), atom);
        return random_case::tokens_are(places + (atom.kind() == op::fireable
                                                     ? index(atom.transition())
                                                     : each.given.net.transitions()),
                                       comparison::equal, 1);
      });
    };
    for (int i = 0; i < 4; ++i) {
      const formula f = i < 2 ? test::random_ctl(each.roll, each.given.net)
                              : test::random_ltl(each.roll, each.given.net);
      CAPTURE(format_formula(each.opened.bare_net(), f));
      const answer<verdict> found = each.ask(f);
      REQUIRE(is_true(found) == (i < 2 ? test::evaluate(each.given.net, graph, seen(f))[0]
                                       : test::holds_on_all_runs(each.given.net, graph, seen(f))));
      if (found.value().witness)
        static_cast<void>(each.end_of(found.value()));
    }
    REQUIRE(is_true(each.ask(examination::liveness)) ==
            test::evaluate(each.given.net, graph,
                           seen(formula_for(each.opened.bare_net(), examination::liveness)))[0]);
    REQUIRE(test::text_of(each.ask(examination::states)) == std::to_string(graph.states.size()));
    REQUIRE(build_state_space(each.opened, storage_profile::kts).value().edge_count() == edges);
  });
}

TEST_CASE("LTL and responses of time Petri nets and races are those of brute force") {
  for_random_cases(
      GENERATE(feature_kind::intervals, feature_kind::races), false, 120, [](random_case& each) {
        const test::state_graph graph = each.truth->without_waits();
        const formula f = test::random_ltl(each.roll, [&] {
          return each.roll.one_in(6) ? formula::deadlock() : each.random_atom();
        });
        CAPTURE(format_formula(each.opened.bare_net(), f));
        const answer<verdict> found = each.ask(f);
        REQUIRE(is_true(found) == test::holds_on_all_runs(each.given.net, graph, f));
        if (!is_true(found) && f.kind() != op::conjunction)
          static_cast<void>(each.end_of(found.value()));
        const formula response = formula::invariant(
            each.random_atom() ||
            formula(op::for_all, {formula(op::eventually, {each.random_atom()})}));
        REQUIRE(is_true(each.ask(response)) == test::evaluate(each.given.net, graph, response)[0]);
      });
}

TEST_CASE("EG, EARLIEST and LATEST are those of brute force") {
  using enum feature_kind;
  const auto [kind, is_open] = GENERATE(table<feature_kind, bool>({{intervals, false},
                                                                   {intervals, true},
                                                                   {intervals_and_priorities, true},
                                                                   {races, false},
                                                                   {ages, false},
                                                                   {ages, true}}));
  for_random_cases(kind, is_open, 120, [](random_case& each) {
    const formula goal = each.random_goal();
    CAPTURE(format_formula(each.opened.bare_net(), goal));
    const bool has_ages = each.given.kind == ages;
    for (const formula& condition : {!goal, !goal && !formula::deadlock()}) {
      const answer<verdict> found =
          each.ask(formula(op::exists, {formula(op::always, {condition})}));
      if (!found.known() && !each.is_closed)
        return;
      const bool can_last = each.can_last(condition, has_ages)[0];
      REQUIRE(
          (each.is_closed && !has_ages ? is_true(found) == can_last : is_true(found) >= can_last));
      if (is_true(found) && !detail::mentions(condition, op::deadlock))
        REQUIRE(each.holds(each.end_of(found.value()), condition));
    }

    const answer<verdict> soonest = each.ask(formula(op::earliest, {goal}));
    const std::optional<int> steps = each.earliest(*each.truth, goal);
    if (const auto* const time = std::get_if<wide_int>(&soonest.value().value)) {
      REQUIRE(each.holds(each.end_of(soonest.value()), goal));
      const std::vector<exact_time>& delays = soonest.value().delays;
      const exact_time taken = std::accumulate(delays.begin(), delays.end(), exact_time());
      REQUIRE((taken.ticks() / exact_time::ticks_per_unit == *time));
      REQUIRE((taken.ticks() % exact_time::ticks_per_unit == 0) == soonest.value().warning.empty());
      REQUIRE((each.is_closed ? *time * each.steps_per_unit == steps.value()
                              : !steps || *time * each.steps_per_unit <= *steps));
    } else {
      REQUIRE_FALSE(steps);
    }

    const verdict::value_type last = each.ask(formula(op::latest, {goal})).value().value;
    std::map<std::size_t, int> known;
    if (each.can_last(!goal, true)[0])
      REQUIRE(std::holds_alternative<unbounded>(last));
    else if (each.is_closed && !has_ages)
      REQUIRE((std::get<wide_int>(last) * each.steps_per_unit == each.latest(goal, 0, known)));
    else if (std::holds_alternative<wide_int>(last))
      REQUIRE((std::get<wide_int>(last) * each.steps_per_unit >= each.latest(goal, 0, known)));
  });
}

TEST_CASE("Rakow's slices keep when each marking of their places can be had") {
  using enum feature_kind;
  const auto [kind, is_open] =
      GENERATE(table<feature_kind, bool>({{intervals, false},
                                          {intervals, true},
                                          {intervals_and_priorities, false},
                                          {stopwatches, false},
                                          {races, false},
                                          {ages, false},
                                          {ages, true}}));
  // By step of time, the markings on some places.
  const auto timetable = [](const stepped_graph& graph, const place_set& watched) {
    std::vector<std::set<marking>> table(10);
    std::set<std::size_t> now{0};
    for (std::set<marking>& row : table) {
      for (std::vector<std::size_t> open(now.begin(), now.end()); !open.empty();) {
        const stepped_graph::state& state = graph.states[open.back()];
        open.pop_back();
        marking seen;
        for (const place_id p : watched)
          seen.push_back(state.tokens[index(p)]);
        row.insert(seen);
        for (const auto& each : state.firings)
          if (now.insert(each.target).second)
            open.push_back(each.target);
      }
      for (const std::size_t state : std::exchange(now, {}))
        if (graph.states[state].later)
          now.insert(*graph.states[state].later);
    }
    return table;
  };
  for_random_cases(kind, is_open, 100, [&](random_case& each) {
    const std::string place = fmt::format("p{}", each.roll.below(each.given.net.places()));
    const slice kept = compute_slice(each.opened, place, rakow_safety{}).value();
    if (const auto own = each.given.explore(kept, each.steps_per_unit, 1500);
        own && each.opened.has_time() && !kept.transitions.empty())
      REQUIRE(timetable(*own, kept.places) == timetable(*each.truth, kept.places));
  });
}

TEST_CASE("random plays, cores and evidence hold under each firing rule") {
  using enum feature_kind;
  const feature_kind kind =
      GENERATE(resets, varying_weights, levels, intervals, intervals_and_priorities, races, ages);
  std::size_t run_cores = 0;
  for_random_cases(kind, kind >= intervals && kind != races, 60, [&](random_case& each) {
    const run played = model_game(each.opened, each.roll.below(100)).play_at_random(3);
    REQUIRE(each.given.replay(played));
    REQUIRE(each.given.replay(with_delays(each.opened, {played.transitions})));

    const formula goal = each.random_goal();
    const named_formula asked{"goal", formula::reachable(goal)};
    CAPTURE(format_formula(each.opened.bare_net(), asked.formula));
    if (!each.ask(asked.formula).known())
      return;
    const model_core core = compute_core(each.opened, asked.formula).value();
    run_cores += core.kind == core_kind::run ? 1U : 0U;
    REQUIRE((core.kind == core_kind::run) == is_true(core.verdict));
    REQUIRE(is_true(check(each.opened.part(core),
                          format_formula(each.opened.bare_net(), asked.formula))) ==
            is_true(core.verdict));

    const evidence_subject subject(each.opened);
    const std::vector stored = parse_evidence(
        subject, format_evidence(subject, std::vector{certify(subject, asked, core.verdict)}));
    REQUIRE(verify(subject, stored.at(0)).status != evidence_status::invalid);
    if (!is_true(core.verdict))
      return;
    stored_answer changed = stored[0];
    REQUIRE(verify(subject, changed).status == evidence_status::valid);
    if (!changed.shown->steps || changed.shown->steps->delays.empty())
      return;
    run& steps = *changed.shown->steps;
    steps.delays[each.roll.below(steps.delays.size())] =
        exact_time::from_ticks(exact_time::ticks_per_unit / 2 * each.roll.below(6));
    REQUIRE((verify(subject, changed).status == evidence_status::valid) ==
            each.given.replay(steps).has_value());
  });
  if (test::seed_count(100) >= 100) // Fewer seeds may hold no such case.
    CHECK(run_cores > 0);
}

} // namespace rules

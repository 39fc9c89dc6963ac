// SPDX-License-Identifier: BSL-1.0
// Each on random nets of the kind that it is for: the right verdict, and a saving.
#include "support/catch.hpp"
#include "support/random_task.hpp"
#include "support/techniques.hpp"

#include <pnslice/check/net_prefix.hpp>
#include <pnslice/check/techniques/prefix.hpp>
#include <pnslice/explore/detail/prune/deletion_set.hpp>
#include <pnslice/logic/text.hpp>

#ifdef PNSLICE_HAS_CADICAL
#include <pnslice/check/techniques/prefix_cadical.hpp>
#endif

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

using namespace pnslice;

namespace {

/// A net, a goal, and whether brute force reaches it.
struct search_case {
  test::model model;
  formula goal;
  test::state_graph graph;
  bool is_reachable = evaluate(model, graph, formula::reachable(goal))[0];

  search_counts cost_for(portfolio tool) const {
    search_counts cost;
    tool.on_statistics = [&](const search_statistics& latest) { cost = latest.totals; };
    const petri_net net = to_net(model);
    CAPTURE(tool.techniques[0].name(), test::describe(net), format_formula(net, goal));
    const auto found = tool.check(net, formula::reachable(goal));
    REQUIRE(test::text_of(found) == (is_reachable ? "TRUE" : "FALSE"));
    REQUIRE((!is_reachable || reaches(model, found.value().witness.value(), goal)));
    return cost;
  }

  search_counts cost_for(const char* technique, bool stubborn_sets) const {
    return cost_for(test::only(technique, {.stubborn_sets = stubborn_sets}));
  }
};

void for_cases(unsigned count, const std::function<test::model(test::dice&)>& make,
               const std::function<void(const search_case&)>& check) {
  for (unsigned seed = 0; seed < test::seed_count(count); ++seed) {
    CAPTURE(seed);
    test::dice roll(seed);
    const test::model model = make(roll);
    if (const auto graph = explore(model, 3000))
      check(
          {model, seed % 2 == 0 ? formula::deadlock() : random_condition(roll, model, 3), *graph});
  }
}

/// Grows a model step by step.
struct sketch : test::model {
  explicit sketch(std::size_t count) : test::model{marking(count), {}, {}, {}} {}

  std::size_t move(std::size_t from, std::size_t to) {
    for (auto* rows : {&input, &output, &inhibitor})
      rows->emplace_back(places());
    ++input.back()[from];
    ++output.back()[to];
    return transitions() - 1;
  }

  void read(std::size_t t, std::size_t p) {
    if (input[t][p] == 0 && output[t][p] == 0)
      input[t][p] = output[t][p] = 1;
  }
};

constexpr std::size_t states_per_process = 3;

/// Copies of one process. They meet at a lock, and either each tests its neighbour or none does.
test::model replicas(test::dice& roll, std::size_t count, bool is_ring) {
  sketch net(count * states_per_process + 1);
  const std::size_t lock = net.places() - 1;
  net.initial[lock] = roll.between(1, 3);
  for (std::size_t step = 0, steps = roll.between(3, 5); step < steps; ++step) {
    const std::size_t from = step % states_per_process;
    const std::size_t to = (from + (step < states_per_process ? 1 : 2)) % states_per_process;
    const std::size_t tested = roll.below(2 * states_per_process);
    for (std::size_t i = 0; i < count; ++i) {
      net.initial[i * states_per_process] = 1;
      const std::size_t t = net.move(i * states_per_process + from, i * states_per_process + to);
      net.input[t][lock] = to == 2 ? 1 : 0;
      net.output[t][lock] = from == 2 ? 1 : 0;
      if (is_ring && tested < states_per_process)
        net.inhibitor[t][(i + 1) % count * states_per_process + tested] = 1;
    }
  }
  return net;
}

std::size_t orbit_count(const test::state_graph& graph, std::size_t count, bool is_ring) {
  std::set<marking> least;
  for (const marking& tokens : graph.states) {
    marking local(count);
    for (std::size_t p = 0; p + 1 < tokens.size(); ++p)
      local[p / states_per_process] += tokens[p] * (p % states_per_process);
    marking best = local;
    for (std::size_t turn = 0; turn < count; ++turn) {
      std::rotate(local.begin(), local.begin() + 1, local.end());
      best = std::min(best, local);
    }
    if (!is_ring)
      std::ranges::sort(best);
    least.insert(best);
  }
  return least.size();
}

/// Lines of work with some ways back. When all are through, they start again.
test::model pipelines(test::dice& roll) {
  const std::size_t lines = roll.between(2, 3);
  const std::size_t length = roll.between(8, 13);
  sketch net(lines * length);
  const std::size_t again = net.move(length - 1, 0);
  for (std::size_t first = 0; first < net.places(); first += length) {
    net.initial[first] = net.output[again][first] = net.input[again][first + length - 1] = 1;
    for (std::size_t p = first; p + 1 < first + length; ++p) {
      net.move(p, p + 1);
      if (roll.one_in(8))
        net.move(p + 1, p);
    }
  }
  return net;
}

/// Safe machines that synchronise, read and inhibit each other. A few get a stray output.
test::model safe_machines(test::dice& roll) {
  const std::size_t count = roll.between(2, 6);
  sketch net(count * states_per_process);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = i * states_per_process;
    net.initial[first] = 1;
    for (std::size_t step = 0, steps = roll.between(2, 4); step < steps; ++step) {
      const std::size_t t = net.move(first + step % states_per_process,
                                     first + (step + roll.between(1, 2)) % states_per_process);
      const std::size_t other = (i + roll.between(1, count - 1)) % count * states_per_process;
      if (roll.one_in(5))
        net.input[t][other + roll.below(3)] = net.output[t][other + roll.below(3)] = 1;
      for (int test = 0; test < 2; ++test)
        if (roll.one_in(3))
          net.read(t, roll.below(net.places()));
      if (roll.one_in(8))
        net.inhibitor[t][roll.below(net.places())] = 1;
      if (roll.one_in(100))
        ++net.output[t][roll.below(net.places())];
    }
  }
  return net;
}

bool is_safe(const test::state_graph& graph) {
  return std::ranges::all_of(graph.states,
                             [](const marking& each) { return std::ranges::max(each) < 2; });
}

std::vector<std::size_t> numbers_below(std::size_t count) {
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// Whether some stubborn set has no other enabled members than these: the greatest, by definition.
bool is_enough(const test::model& net, const marking& tokens,
               const std::set<std::size_t>& allowed) {
  std::set<std::size_t> members;
  for (std::size_t t = 0; t < net.transitions(); ++t)
    if (!net.fired(tokens, t) || allowed.contains(t))
      members.insert(t);
  const auto has_all = [&](auto is_needed) {
    return std::ranges::all_of(numbers_below(net.transitions()),
                               [&](std::size_t u) { return !is_needed(u) || members.contains(u); });
  };
  const auto places = numbers_below(net.places());
  const auto lacks_reason = [&](std::size_t t) {
    if (net.fired(tokens, t))
      return !std::ranges::all_of(places, [&](std::size_t p) {
        return has_all([&](std::size_t u) {
          return (net.lowers(t, p) && net.input[u][p] != 0) ||
                 (net.raises(t, p) && net.inhibitor[u][p] != 0);
        });
      });
    return std::ranges::none_of(places, [&](std::size_t p) {
      return (tokens[p] < net.input[t][p] &&
              has_all([&](std::size_t u) { return net.raises(u, p); })) ||
             (net.inhibitor[t][p] != 0 && tokens[p] >= net.inhibitor[t][p] &&
              has_all([&](std::size_t u) { return net.lowers(u, p); }));
    });
  };
  for (auto gone = members.begin();
       (gone = std::ranges::find_if(members, lacks_reason)) != members.end();)
    members.erase(gone);
  return has_all([&](std::size_t u) { return net.raises(u, 0); });
}

} // namespace

TEST_CASE("deletion sets keep every verdict, and visit fewer markings") {
  std::array<std::uint64_t, 2> visited{};
  for_cases(1500, test::random_net, [&](const search_case& given) {
    const std::array costs{given.cost_for("deletion_sets", true), given.cost_for("search", true)};
    given.cost_for("deletion_sets", false);
    for (const std::size_t i : {0U, 1U})
      visited.at(i) += given.is_reachable ? 0 : costs.at(i).markings_visited;
    REQUIRE((given.is_reachable || costs[0].markings_visited <= costs[1].markings_visited));
  });
  CHECK(visited[0] < visited[1]);
}

TEST_CASE("no enabled transition can be left out of a deletion set") {
  for_cases(600, test::random_machines, [](const search_case& given) {
    test::model model = given.model;
    model.initial = given.graph.states.back();
    const petri_net net = to_net(model);
    const detail::compact_net compact(net, whole(net));
    const detail::predicate goal(compact, parse_formula(net, "p0 > 100"));
    budget meter({});
    const detail::cursor here(compact, meter);
    detail::deletion_set sets(compact, goal, meter);
    const auto moves = sets.moves(0, here, here.enabled());
    REQUIRE(is_enough(model, model.initial, {moves.begin(), moves.end()}));
    for (const std::uint32_t t : moves) {
      std::set<std::size_t> fewer(moves.begin(), moves.end());
      fewer.erase(t);
      REQUIRE(!is_enough(model, model.initial, fewer));
    }
  });
}

TEST_CASE("sleep sets visit the same markings by fewer edges") {
  for (const bool stubborn : {false, true}) {
    std::array<std::uint64_t, 2> edges{};
    for_cases(1500, test::random_net, [&](const search_case& given) {
      const search_counts sleepy = given.cost_for("sleep_sets", stubborn);
      const search_counts plain = given.cost_for("search", stubborn);
      if (given.is_reachable)
        return;
      REQUIRE((stubborn || sleepy.markings_visited == plain.markings_visited));
      REQUIRE(sleepy.edges <= plain.edges);
      edges = {edges[0] + sleepy.edges, edges[1] + plain.edges};
    });
    CHECK(edges[0] < edges[1]);
  }
}

TEST_CASE("sleep sets and the sweep count a state space") {
  for_cases(500, test::random_net, [](const search_case& given) {
    const std::vector<std::string> expected = naive_examinations(given.model, given.graph);
    for (const char* name : {"sleep_sets", "sweep_line"})
      for (std::size_t i = 0; i < 4; ++i)
        REQUIRE(test::text_of(test::only(name).check(to_net(given.model),
                                                     static_cast<examination>(i))) == expected[i]);
  });
}

TEST_CASE("symmetry stores one marking for each orbit, and its witnesses are real runs") {
  unsigned saved = 0;
  for (const bool is_ring : {false, true})
    for (const std::size_t count : {3U, 5U, 6U})
      for_cases(
          60, [&](test::dice& roll) { return replicas(roll, count, is_ring); },
          [&](const search_case& given) {
            given.cost_for("symmetry", true);
            given.cost_for("symmetry", false);
            std::vector<term> waiting;
            for (std::uint32_t i = 0; i < count; ++i)
              waiting.push_back({place_id{i * 3 + 1}, 2});
            for (const std::size_t doubled : {2 * count, std::size_t{3}}) {
              const search_case counting{
                  given.model, formula::compare(waiting, comparison::equal, doubled), given.graph};
              const std::uint64_t stored =
                  counting.cost_for("symmetry", false).peak_markings_stored;
              REQUIRE(stored <= orbit_count(given.graph, count, is_ring));
              saved += doubled == 3 && stored < given.graph.states.size() ? 1U : 0U;
            }
          });
  CHECK(saved > 4 * test::seed_count(60));
}

TEST_CASE("the sweep keeps every verdict, and holds a small share of the markings") {
  for_cases(500, test::random_net, [](const search_case& given) {
    given.cost_for("sweep_line", true);
    given.cost_for("sweep_line", false);
  });
  std::array<std::uint64_t, 2> held{};
  for_cases(40, pipelines, [&](const search_case& given) {
    const search_counts cost = given.cost_for("sweep_line", false);
    if (!given.is_reachable)
      held = {held[0] + cost.peak_markings_stored, held[1] + given.graph.states.size()};
  });
  CHECK(3 * held[0] < held[1]);
}

#ifdef PNSLICE_HAS_CADICAL
TEST_CASE("CaDiCaL's own variables do not get mixed up with ours") {
  constexpr int pigeons = 7;
  setenv("CADICAL_FACTOR", "1", 1); // Releases without that option ignore it.
  detail::cadical_solver solver;
  unsetenv("CADICAL_FACTOR");
  budget meter({});
  const auto sits = [](int pigeon, int hole) { return 1 + pigeon * pigeons + hole; };
  for (int pigeon = 0; pigeon <= pigeons; ++pigeon) {
    std::vector<int> somewhere;
    for (int hole = 0; hole < pigeons; ++hole) {
      somewhere.push_back(sits(pigeon, hole));
      for (int earlier = 0; earlier < pigeon; ++earlier)
        solver.add(std::array{-sits(pigeon, hole), -sits(earlier, hole)});
    }
    solver.add(somewhere);
    REQUIRE(solver.solve(1'000'000, meter) == std::optional(pigeon < pigeons));
    if (pigeon < pigeons)
      CHECK(std::ranges::any_of(somewhere, [&](int each) { return solver.is_true(each); }));
  }
}
#endif

TEST_CASE("a prefix decides goals with and without a solver, and notices a net that is not safe") {
  std::vector<any_technique> ways{techniques::prefix{}};
#ifdef PNSLICE_HAS_CADICAL
  ways.emplace_back(techniques::prefix_with_cadical());
#endif
  std::array<std::uint64_t, 2> sizes{};
  unsigned refused = 0;
  const auto check = [&](const search_case& given) {
    const auto prefix = complete_prefix(to_net(given.model));
    CAPTURE(test::describe(to_net(given.model)));
    REQUIRE(prefix.known() == is_safe(given.graph));
    if (!prefix.known()) {
      CHECK_THAT(prefix.failure().reason, test::mentions("a prefix needs a safe net"));
      CHECK(test::text_of(test::only("prefix").check(to_net(given.model), examination::one_safe)) ==
            "FALSE");
      ++refused;
      return;
    }
    for (const any_technique& each : ways)
      given.cost_for(portfolio{{each}});
    // Its last marking takes the longest run.
    std::vector<formula> same;
    for (std::uint32_t p = 0; p < given.model.places(); ++p)
      same.push_back(
          formula::compare({{place_id{p}}}, comparison::equal, given.graph.states.back()[p]));
    for (const any_technique& each : ways)
      search_case{given.model, {formula::op::conjunction, same}, given.graph}.cost_for(
          portfolio{{each}});
    sizes[0] += prefix.value().net.transition_count();
    for (const auto& steps : given.graph.steps)
      sizes[1] += steps.size();
  };
  for_cases(1500, safe_machines, check);
  for_cases(1000, test::random_net, check);
  CHECK(2 * sizes[0] < sizes[1]);
  CHECK(refused > test::seed_count(100));
}

TEST_CASE("readers of one place stay concurrent in a prefix") {
  sketch net(41);
  net.initial[40] = 1;
  for (std::size_t p = 0; p < 40; p += 2) {
    net.initial[p] = 1;
    net.read(net.move(p, p + 1), 40);
  }
  const net_prefix prefix = complete_prefix(to_net(net)).value();
  CHECK(prefix.net.transition_count() == 20);
  CHECK(prefix.net.place_count() == 41);
}

// SPDX-License-Identifier: BSL-1.0
// The embedded checker, with every option, against naive evaluation.
#include "support/catch.hpp"
#include "support/random_task.hpp"
#include "support/techniques.hpp"

#include <pnslice/check/portfolio.hpp>
#include <pnslice/explore/detail/walk/leaping_walker.hpp>
#include <pnslice/logic/text.hpp>

#include <numeric>
#include <set>

using namespace pnslice;
using test::text_of;

namespace {

struct sample {
  test::dice roll;
  test::model model;
  petri_net net;
  std::optional<test::state_graph> graph;

  explicit sample(unsigned seed)
      : roll(seed), model(seed % 3 == 0 ? test::random_model(roll) : test::random_machines(roll)),
        net(test::to_net(model)), graph(explore(model)) {}
};

std::string word_for(bool holds) {
  return holds ? "TRUE" : "FALSE";
}

std::string answer_to(std::string_view net_text, const std::string& formula_text,
                      const limits& bounds = {}, const search_options& options = {}) {
  const petri_net net = test::make_net(net_text);
  return text_of(test::embedded(options).check(net, parse_formula(net, formula_text), bounds));
}

/// Switches that can each be flipped and flipped back: 2^count states, and no deadlock.
std::string switches(int count) {
  std::string places;
  std::string transitions;
  for (int i = 0; i < count; ++i) {
    places += fmt::format("off{}=1 ", i);
    transitions += fmt::format("; up{0}: off{0} -> on{0}; down{0}: on{0} -> off{0}", i);
  }
  return places + transitions;
}

} // namespace

TEST_CASE("reachability agrees with naive evaluation, and witnesses replay") {
  std::array<unsigned, 2> searched{};
  for (unsigned seed = 0; seed < test::seed_count(2000); ++seed) {
    sample given(seed);
    if (!given.graph)
      continue;
    const formula goal = random_condition(given.roll, given.model, 3);
    const formula f = seed % 2 == 0 ? formula::reachable(goal) : formula::invariant(!goal);
    const bool reachable = evaluate(given.model, *given.graph, formula::reachable(goal))[0];
    for (unsigned flags = 0; flags < 12; ++flags) {
      CAPTURE(seed, flags);
      const search_options options{
          .stubborn_sets = (flags & 1U) != 0, .bloom_filter = (flags & 2U) != 0, .seed = seed};
      if (options.bloom_filter && seed % 8 != 0)
        continue;
      const auto found = test::check(test::embedded(options), given.net, f,
                                     static_cast<test::first>(flags / 4), {.memory = 1U << 18U});
      if (options.bloom_filter && !reachable && !found.known())
        continue;
      REQUIRE(text_of(found) == word_for(reachable == (seed % 2 == 0)));
      REQUIRE(found.value().witness.has_value() == reachable);
      REQUIRE((!reachable || reaches(given.model, *found.value().witness, goal)));
      const bool explored = found.value().techniques.starts_with("EXPLICIT");
      REQUIRE((reachable || !options.bloom_filter || !explored));
      searched.at(reachable) += explored && flags == 1 ? 1 : 0;
    }
  }
  CHECK(searched[0] > test::seed_count(2000) / 25);
  CHECK(searched[1] > test::seed_count(2000) / 25);
}

TEST_CASE("CTL, deadlocks and bounds agree with naive evaluation") {
  for (unsigned seed = 0; seed < test::seed_count(2000); ++seed) {
    sample given(seed);
    if (!given.graph)
      continue;
    const std::vector<term> sum{{place_id{1}, 2},
                                {detail::to_id<place_id>(given.roll.below(given.model.places())),
                                 given.roll.one_in(3) ? -3 : 1}};
    wide_int most = -1000;
    for (const marking& tokens : given.graph->states)
      most = std::max(most, 2 * wide_int{tokens[1]} +
                                wide_int{sum[1].factor} * tokens[index(sum[1].place)]);
    const any_checker tool = test::embedded({.stubborn_sets = seed % 5 != 0});
    for (const auto shrink : {test::first::nothing, test::first::slice, test::first::reduce}) {
      CAPTURE(seed, shrink);
      REQUIRE(text_of(test::check(tool, given.net, formula::maximum(sum), shrink)) ==
              fmt::format("{}", most));
      for (const formula& f :
           {random_ctl(given.roll, given.model), random_ctl(given.roll, given.model, 2),
            formula::reachable(formula::deadlock())})
        REQUIRE(text_of(test::check(tool, given.net, f, shrink)) ==
                word_for(evaluate(given.model, *given.graph, f)[0]));
    }
  }
}

TEST_CASE("the examinations agree with naive evaluation") {
  std::vector<question> questions;
  for (int i = 0; i <= static_cast<int>(examination::stable_marking); ++i)
    questions.emplace_back(static_cast<examination>(i));
  for (unsigned seed = 0; seed < test::seed_count(600); ++seed) {
    const sample given(seed);
    if (!given.graph)
      continue;
    std::vector<std::string> got;
    for (const auto& found : test::embedded().check_all(given.net, questions))
      got.push_back(text_of(found));
    CAPTURE(seed);
    REQUIRE(got == naive_examinations(given.model, *given.graph));
  }
}

TEST_CASE("on unbounded nets, no answer contradicts a part of the state space", "[large]") {
  unsigned by_coverability = 0;
  for (unsigned seed = 0; seed < 1200; ++seed) {
    sample given(seed);
    if (given.graph)
      continue;
    const auto part = explore(capped(given.model), 3000);
    const formula goal = random_condition(given.roll, given.model, 3);
    const auto found =
        test::embedded().check(given.net, formula::reachable(goal), {.memory = 1U << 20U});
    if (!part || !found.known())
      continue;
    CAPTURE(seed);
    if (found.value().witness)
      REQUIRE(reaches(given.model, *found.value().witness, goal));
    else if (text_of(found) == "FALSE")
      REQUIRE(std::ranges::count(evaluate(given.model, *part, goal), true) == 0);
    by_coverability += detail::contains(found.value().techniques, "COVERABILITY") ? 1U : 0U;
  }
  CHECK(by_coverability > 0);
}

TEST_CASE("coverability decides what it can in an unbounded net") {
  const std::string pump =
      "a=1; ab: a -> b pile; ba: b -> a; drain: 2*pile -> rest; both: a b pile -> never";
  CHECK(answer_to(pump, "MAX(rest)") == "+inf");
  CHECK(answer_to(pump, "MAX(3*b + never)") == "3");
  CHECK(answer_to(pump, "EF never > 0") == "FALSE");
  CHECK(answer_to(pump, "EF (rest > 5 AND pile = 3)") == "TRUE");
  CHECK(answer_to(pump, "MAX(rest - pile)") == "+inf");
  CHECK(text_of(test::embedded().check(test::make_net(pump), examination::states)) == "+inf");
  CHECK(text_of(test::embedded().check(test::make_net(pump), examination::liveness)) == "FALSE");
  CHECK(answer_to("; fill: !5*p -> p", "MAX(p)") == "5");
  CHECK_THAT(answer_to("p=18446744073709551615 s=1; t: s -> p", "MAX(p)"),
             test::mentions("overflow"));
}

TEST_CASE("a goal too far away for a witness is still reachable", "[large]") {
  CHECK(answer_to("; t: -> p", "EF p > 1000000000000", {.memory = 1U << 24U}) == "TRUE");
}

TEST_CASE("a goal that needs a transition or a cycle very many times is reached in leaps",
          "[large]") {
  const auto search = [](const petri_net& net, const formula& goal) {
    // Step by step, not even a tenth of the way would be done.
    portfolio tool{.options = {.work_budget = 10'000'000}};
    std::erase_if(tool.techniques,
                  [](const any_technique& each) { return each.name() == "state_equation"; });
    return tool.check(net, formula::reachable(goal));
  };
  for (const auto& [text, condition] :
       {std::pair("stock=900000000000; sell: stock -> sold", "sold = 1234567"),
        {"idle=1; take: idle -> busy; give: busy -> idle 3*out", "out = 2100000 AND busy = 1"},
        {"; dig: -> ore; smelt: 1500000*ore !1500001*ore -> bar", "bar = 1"},
        {"; left: -> a; right: -> 2*b", "a = 700001 AND b - a = 900001"},
        {"fuel=1500000; burn: fuel ->", "DEADLOCK"}}) {
    CAPTURE(text);
    const petri_net net = test::make_net(text);
    const formula goal = parse_formula(net, condition);
    const verdict found = search(net, goal).value();
    CHECK(reaches(test::to_model(net), found.witness.value(), goal));
    CHECK_THAT(found.techniques, test::mentions("ACCELERATION"));
  }
  const petri_net far = test::make_net("a=5000000000000; ab: a -> b; bc: 2*b -> c");
  const verdict found = search(far, parse_formula(far, "c = 2000000000001 AND b = 1")).value();
  CHECK(std::get<bool>(found.value));
  CHECK(!found.witness);
}

TEST_CASE("a leap passes no guard and overflows no place") {
  for (const auto& [text, condition] :
       {std::pair("p=999999999; t: p -> q", "q = 1000000000"),
        {"; t: !1000000000*q -> q", "q > 1000000000"},
        {"p=1000000000; t: 5*p -> 4*p q", "p = 3"},
        {"s=1; up: s -> u 3*q; down: u !1000000000*q -> s", "q > 1000000002"},
        {"; t: -> 2*q", "q = 1000000001"},
        {"; t: -> 4294967296*big n", "n = 4294967296 AND big = 0"}}) {
    CAPTURE(text);
    CHECK(answer_to(text, std::string("EF (") + condition + ')', {.memory = 1U << 20U}) != "TRUE");
  }
}

TEST_CASE("leaping walks reach only what is reachable, and their witnesses replay") {
  unsigned reached = 0;
  for (unsigned seed = 0; seed < test::seed_count(1500); ++seed) {
    CAPTURE(seed);
    sample given(seed);
    for (token_count& tokens : given.model.initial)
      tokens *= given.roll.one_in(2) ? 40U : 1U;
    const petri_net net = test::to_net(given.model);
    const formula goal =
        formula::compare({{detail::to_id<place_id>(given.roll.below(given.model.places()))}},
                         comparison::equal, given.roll.between(5, 60));
    const detail::compact_net compact(net, whole(net));
    const detail::predicate wanted(compact, goal);
    budget meter({.memory = 1U << 16U});
    detail::leaping_walker walker(compact, wanted, true, seed, meter);
    if (reaches(given.model, {}, goal) || !walker.run(30'000))
      continue;
    if (const auto witness = walker.witness()) {
      REQUIRE(reaches(given.model, *witness, goal));
      ++reached;
    }
  }
  CHECK(reached > test::seed_count(1500) / 10);
}

TEST_CASE("a deadlock ends a path") {
  CHECK(answer_to("p=1", "EX TRUE") == "FALSE");
  CHECK(answer_to("p=1", "AX FALSE") == "TRUE");
  CHECK(answer_to("p=1", "EG p = 1") == "TRUE");
  CHECK(answer_to("p=1", "AF p = 0") == "FALSE");
}

TEST_CASE("stubborn sets settle what has too many states otherwise", "[large]") {
  const limits small{.memory = 1U << 20U};
  CHECK(answer_to(switches(60), "EF DEADLOCK", small) == "FALSE");
  CHECK(answer_to(switches(60), "EF (on3 = 1 AND off3 = 1)", small) == "FALSE");
  const portfolio plain_search{techniques_named(std::vector<std::string>{"search"}),
                               {.stubborn_sets = false}};
  CHECK_THAT(text_of(plain_search.check(test::make_net(switches(60)),
                                        examination::reachability_deadlock, small)),
             test::mentions("memory"));
}

TEST_CASE("the Bloom filter takes over when memory runs out") {
  const petri_net net = test::make_net(
      "p=40000 a=1000000000000000 b=1000000000000000 c=1000000000000000; t: p a b c -> q");
  const formula goal = parse_formula(net, "q = 40000");
  const verdict found = portfolio{techniques_named(std::vector<std::string>{"search", "bloom"})}
                            .check(net, formula::reachable(goal), {.memory = 2'000'000})
                            .value();
  CHECK_THAT(found.techniques, test::mentions("BLOOM_FILTER"));
  CHECK(reaches(test::to_model(net), found.witness.value(), goal));
}

TEST_CASE("random walks find what the estimate of distance hides") {
  // The estimate sees no progress until the last step, and the switches flood a systematic search.
  const petri_net net = test::make_net(
      switches(30) + "; fill: -> last; pass: last -> passed; finish: 20*passed !last -> done");
  const formula goal = parse_formula(net, "done > 0 OR last = 1000000000");
  std::set<std::string> techniques;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const verdict found = test::embedded({.stubborn_sets = false, .seed = seed})
                              .check(net, formula::reachable(goal))
                              .value();
    CHECK(reaches(test::to_model(net), found.witness.value(), goal));
    techniques.insert(found.techniques);
  }
  CHECK(techniques.contains("RANDOM_WALK"));
}

TEST_CASE("a limit gives unknown with its reason, and CTL* is unsupported") {
  const std::string huge =
      "a=1000000000; ab: 2*a -> 3*b; ba: 3*b -> 2*a; ac: 5*a -> 7*c; ca: 7*c -> 5*a";
  const std::string hard = "AG EF (EX INITIAL)";
  CHECK(answer_to(huge, hard, {.time = std::chrono::milliseconds(20)}) ==
        "unknown: the time limit was reached");
  CHECK(answer_to(huge, hard, {.memory = 1U << 20U}) == "unknown: the memory limit was reached");
  std::stop_source cancel;
  CHECK(answer_to(huge, hard,
                  {.stop = cancel.get_token(), .on_progress = [&](const progress& /*now*/) {
                     cancel.request_stop();
                   }}) == "unknown: the search was cancelled");
  CHECK_THAT(answer_to("p", "G EF F p > 0"), test::mentions("neither CTL nor LTL"));
}

// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/checking.hpp"

#include <pnslice/logic/text.hpp>
#include <pnslice/reduce/builtin_rules.hpp>
#include <pnslice/workflow/check_reduced.hpp>

using namespace pnslice;

namespace {

/// The reduced net and formula as text.
std::string reduced_text(std::string_view net_text, const std::string& asked,
                         const reduce_options& options = {}) {
  const petri_net net = test::make_net(net_text);
  const reduced_net small = reduce(net, parse_formula(net, asked), {}, options);
  return small.verdict
             ? format_formula(small.net, small.formula)
             : test::describe(small.net) + " | " + format_formula(small.net, small.formula);
}

struct removes_every_place {
  static constexpr std::string_view name = "removes_every_place";
  static constexpr formula_classes preserves{formula_class::bounds};

  bool operator()(reducible_net& net, place_id p) const {
    net.remove(p);
    return true;
  }
};

struct written_before_ltl : rules::pre_agglomeration {
  static constexpr formula_classes preserves = formula_classes::without_next();
};

} // namespace

TEST_CASE("invariants and traps decide a formula without a search") {
  const std::string mutex =
      "a=1 b=1 lock=1 x y; t: a lock -> x; u: x -> a lock; v: b lock -> y; w: y -> b lock";
  CHECK(reduced_text(mutex, "AG x + y <= 1") == "TRUE");
  CHECK(reduced_text(mutex, "EF DEADLOCK") == "FALSE");
  CHECK(reduced_text(mutex, "MAX(a + x)") == "MAX(0 + 1)");
  const reduce_options solver{{rules::impossible_conditions{}}};
  // The state equation lets t and u empty both places; but together they are a trap.
  CHECK(reduced_text("p=1 q; t: p -> q; u: p q -> p; v: q -> p", "EF p + q = 0", solver) ==
        "FALSE");
}

TEST_CASE("the driver uses only the rules that preserve the formula's class") {
  const std::string line = "a=1 b c; t: a -> b; u: b -> c";
  const reduce_options fusing{{rules::pre_agglomeration{}}};
  for (const char* stutters : {"AF c > 0", "F c > 0"})
    CHECK_THAT(reduced_text(line, stutters, fusing), test::mentions("u_seq"));
  for (const char* counts_steps : {"EX c > 0", "X F c > 0", "EF (c = 0 AND DEADLOCK)"})
    CHECK_THAT(reduced_text(line, counts_steps, fusing), test::mentions("t: a -> b; u: b -> c"));
}

TEST_CASE("a rule for the classes without next claims nothing about LTL") {
  const std::string line = "a=1 b c; t: a -> b; u: b -> c";
  const reduce_options fusing{{written_before_ltl{}}};
  CHECK_THAT(reduced_text(line, "AF c > 0", fusing), test::mentions("u_seq"));
  CHECK_THAT(reduced_text(line, "F c > 0", fusing), test::mentions("t: a -> b; u: b -> c"));
}

TEST_CASE("simplifying never turns LTL into CTL, where a deadlock means something else") {
  const petri_net net = test::make_net("p=1 k=1; t: p ->");
  const reduced_net small = reduce(net, parse_formula(net, "A ((X X p > 0) AND k > 0)"));
  CHECK(fragment_of(small.formula) == fragment::beyond_ctl);
}

TEST_CASE("huge counts and weights neither overflow nor make endless witnesses") {
  const petri_net net = test::make_net(
      "p=18446744073709551615 q r s; t: p -> 4000000000*q; u: q -> 4000000000*r; v: 2*r -> s");
  const auto found =
      check_reduced(test::embedded(), net, parse_formula(net, "EF s >= 1"), {.memory = 1U << 24U});
  REQUIRE(test::text_of(found) == "TRUE");
  CHECK(replay(net, found.value().witness.value()).back() >= 1);
}

TEST_CASE("a witness ends at the goal, and one that is endless or overflows is left out") {
  const auto witness_length = [](std::string_view net_text, const std::string& asked) {
    const petri_net net = test::make_net(net_text);
    const verdict found = check_reduced(test::embedded(), net, parse_formula(net, asked)).value();
    CHECK(std::get<bool>(found.value));
    return found.witness ? static_cast<long>(found.witness->size()) : -1;
  };
  CHECK(witness_length("a=65000 b; t: a -> b", "EF b > 0") == 1);
  CHECK(witness_length("a=9 c=1 p; h: a -> p; f: p c ->", "EF DEADLOCK") == 10);
  CHECK(witness_length("a=1000000000000 c=1 p; h: a -> p; f: p c ->", "EF DEADLOCK") == -1);
  CHECK(witness_length("a=2 b s; t: a -> b 9223372036854775808*s", "EF b = 2") == -1);
}

TEST_CASE("a quantifier without a temporal operator is no comparison") {
  CHECK_THAT(
      reduced_text("p=1; t: p -> 2*p", "EF E p >= 5", {{rules::transitions_past_the_goal{}}}),
      test::mentions("t: p -> 2*p"));
}

TEST_CASE("a stop request leaves the net as it is") {
  const petri_net net = test::chain(10);
  const std::stop_source cancel;
  cancel.request_stop();
  const reduced_net small =
      reduce(net, parse_formula(net, "EF p10 > 0"), {.stop = cancel.get_token()});
  CHECK(small.stopped_early);
  CHECK(test::describe(small.net) == test::describe(net));
}

TEST_CASE("a rule that would break the formula is an error") {
  CHECK_THROWS_WITH(reduced_text("p=1; t: p ->", "MAX(p)", {{removes_every_place{}}}),
                    test::mentions("removed a place of the formula"));
}

TEST_CASE("a long chain shrinks to one step, which maps back to all of it", "[large]") {
  const petri_net net = test::chain(200'000);
  const reduced_net small =
      reduce(net, formula::maximum({{place_id{200'000}}}), {}, {{rules::pre_agglomeration{}}});
  REQUIRE(small.net.transition_count() == 1);
  CHECK(small.origin(place_id{1}) == place_id{200'000});
  CHECK(replay(net, small.origin(transition_id{0})).back() == 1);
}

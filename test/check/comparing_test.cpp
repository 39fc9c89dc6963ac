// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/checking.hpp"

#include <pnslice/check/combined_checker.hpp>
#include <pnslice/workflow/compare.hpp>

using namespace pnslice;

namespace {

struct fixed_checker {
  answer<verdict> reply;

  [[nodiscard]] static std::string name() { return "fixed"; }
  [[nodiscard]] answer<verdict> check(const petri_net& /*net*/, const question& /*asked*/,
                                      const limits& /*bounds*/) const {
    return reply;
  }
};

std::string status_between(std::string_view first, std::string_view second,
                           std::string_view property, const any_checker& tool = test::embedded()) {
  const petri_net net = test::make_net(first);
  const finding found =
      net_comparer(tool, net, {parse_property_list(net, property).questions.at(0).question})
          .compare(test::make_net(second))
          .at(0);
  if (found.status == comparison_status::unknown)
    return "unknown: " + found.reason;
  return found.status == comparison_status::preserved ? "preserved" : "changed";
}

} // namespace

TEST_CASE("the first checker that supports a question answers it") {
  const petri_net net = test::make_net("p=1");
  const fixed_checker passes{unknown{unknown::cause::unsupported, "not mine"}};
  const fixed_checker too_slow{unknown{unknown::cause::time_limit, "too slow"}};
  const fixed_checker liar{verdict{false}};
  const auto says = [&](std::vector<any_checker> tools, combined_checker::mode how) {
    return test::text_of(combined_checker(std::move(tools), how).check(net, net_property::safe));
  };
  using enum combined_checker::mode;
  CHECK(says({passes, test::embedded(), liar}, first_supporting) == "TRUE");
  CHECK(says({too_slow, test::embedded()}, first_supporting) == "unknown: too slow");
  CHECK(combined_checker({test::embedded(), too_slow}, cross_check)
            .check(net, net_property::safe)
            .value()
            .warning == "not cross-checked by fixed: too slow");
  CHECK(says({passes}, first_supporting) == "unknown: not mine");
  CHECK(says({too_slow, test::embedded(), passes, test::embedded()}, cross_check) == "TRUE");
  CHECK(says({test::embedded(), liar, test::embedded()}, cross_check) ==
        "unknown: the checkers disagree: builtin says true, but fixed says false");
}

TEST_CASE("nets are compared by id, and what cannot be checked is never preserved") {
  const std::string ring = "p=1 q; t: p -> q; u: q -> p";
  CHECK(status_between(ring, "q p=1; u: q -> p; t: p -> q", "lola:AG (p=1 <-> FIREABLE(t))") ==
        "preserved");
  CHECK(status_between(ring, "p=1; t: p -> q", "lola:EF DEADLOCK") == "changed");
  CHECK(status_between(ring, "p=1; t: p -> q", "deadlock") == "changed");
  CHECK(status_between(ring, "p=1", "lola:EF q > 0") ==
        "unknown: the formula is about place 'q', which one of the nets lacks");
  CHECK(status_between("a b; t: a -> b", "b a; t: a -> b", "siphons") == "preserved");
  CHECK(status_between("a b; t: a -> b", "b a; t: b -> a", "siphons") == "changed");
  CHECK(status_between(ring, "; t: -> p", "reversible") == "changed");
  CHECK_THAT(status_between("; t: -> p", "; t: -> p", "reversible"),
             test::mentions("unknown: it is defined for neither"));
  CHECK(status_between(ring, ring, "safe",
                       fixed_checker{unknown{unknown::cause::tool_failed, "it broke"}}) ==
        "unknown: it broke");
}

TEST_CASE("property lists are checked") {
  const petri_net net = test::make_net("a,b");
  CHECK(parse_property_list(net, "k-bounded, lola:EF \"a,b\" > 0,traps,traps").questions.size() ==
        3);
  CHECK_THROWS_WITH(parse_property_list(net, "safe,conflictfree").questions,
                    "unknown property 'conflictfree'; did you mean 'conflict_free'?");
  CHECK_THROWS_WITH(parse_property_list(net, ",").questions, "the name of a property is missing");
}

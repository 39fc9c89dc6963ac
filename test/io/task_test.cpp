// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random_task.hpp"

#include <pnslice/io/property_set.hpp>
#include <pnslice/io/task.hpp>
#include <pnslice/logic/text.hpp>

using namespace pnslice;
using test::mentions;

namespace {

checking_task task_of(std::string_view net_text, const std::string& formula_text,
                      net_format format = net_format::pnml) {
  const petri_net net = test::make_net(net_text);
  return format_task(net, {"f", parse_formula(net, formula_text)}, format);
}

} // namespace

TEST_CASE("a task has the answer of its net and formula, and nothing that the tools refuse") {
  unsigned grown = 0;
  for (unsigned seed = 0; seed < test::seed_count(1500); ++seed) {
    const net_format format = seed % 5 == 0 ? net_format::lola : net_format::pnml;
    const auto given = test::make_task(seed, format == net_format::pnml);
    if (!given)
      continue;
    const checking_task task = format_task(to_net(given->net), {"f", given->formula}, format);
    CAPTURE(seed, task.model.text, task.formula.text);
    const petri_net net = test::parse(task.model.text).net;
    const formula f = format == net_format::lola
                          ? parse_formula(net, task.formula.text)
                          : parse_formula_set(net, task.formula.text).formulas.at(0).formula;
    CHECK(test::naive_answer(test::to_model(net), f, 200'000) == given->expected);
    CHECK(tool_warnings(net, format).empty());
    CHECK((task.warnings.empty() || f.kind() == formula::op::maximum));
    grown += net.transition_count() > given->net.transitions() ? 1U : 0U;
  }
  CHECK(grown > test::seed_count(1500) / 30);
}

TEST_CASE("a task for LoLA says what a deadlock means, and keeps to its numbers") {
  CHECK_THAT(task_of("a=1 b; go: b -> a", "EX a >= 0", net_format::lola).formula.text,
             mentions("(NOT (DEADLOCK OR a < 0) AND E X"));
  CHECK(task_of("a=1", "MAX(7)", net_format::lola).formula.text == "MAX(bound + 7)\n");
  CHECK_THROWS_WITH(task_of("a=1; go: a -> 2*a", "EX a < 5000000000", net_format::lola),
                    mentions("32-bit"));
  CHECK_THAT(task_of("a=1; go: a -> a", "G F a > 0", net_format::lola).warnings.at(0),
             mentions("LTL"));
  CHECK_THROWS_WITH(task_of("a=1; go: a ->", "G X a >= 0", net_format::lola), mentions("deadlock"));
}

TEST_CASE("a PNML task is refused where verifypn would wrap a number, and says where verifypn "
          "cannot follow") {
  CHECK_THROWS_WITH(task_of("a=1; go: a -> 2*a", "EX a < 5000000000"), mentions("2^31"));
  CHECK_THROWS_WITH(task_of("a=1; go: a -> 2147483648*a", "EX a < 5"), mentions("2^31"));
  CHECK_THAT(task_of("a=2; go: a -> 2*a", "MAX(0 - a)").warnings.at(0), mentions("only pnslice"));
  const checking_task decided = task_of("", "MAX(4)");
  CHECK_THAT(decided.formula.text, mentions("<place-bound>"));
  CHECK(test::describe(test::parse(decided.model.text).net) == "bound_sum=4");
}

TEST_CASE("an LTL task cannot be taken for CTL") {
  const petri_net net = test::make_net("a=1 b; go: b -> a");
  for (const char* text : {"X b > 0", "G F b > 0"}) {
    const checking_task task = format_task(net, {"f", parse_formula(net, text)});
    CHECK_THAT(task.formula.text, mentions("<formula><all-paths>"));
    CHECK(fragment_of(parse_formula_set(net, task.formula.text).formulas.at(0).formula) ==
          fragment::beyond_ctl);
  }
}

TEST_CASE("a task's files change together or not at all") {
  const test::scratch folder;
  folder.write("model.pnml", "old");
  folder.write("formula.xml/in the way", "");
  CHECK_THROWS_AS(write_task(task_of("a=1", "EF a > 0"), folder / ""), output_error);
  CHECK(test::contents(folder / "model.pnml") == "old");
  CHECK(test::listing(folder / "") == std::vector<std::string>{"formula.xml", "model.pnml"});

  std::filesystem::remove_all(folder / "formula.xml");
  write_task(task_of("a=1", "EF a > 0"), folder / "");
  CHECK_THAT(test::contents(folder / "model.pnml"), mentions("<pnml"));
  CHECK(test::listing(folder / "") == std::vector<std::string>{"formula.xml", "model.pnml"});
}

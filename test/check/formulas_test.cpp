// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/checking.hpp"

#include <pnslice/io/property_set.hpp>
#include <pnslice/logic/text.hpp>

using namespace pnslice;
using test::mentions;

TEST_CASE("formulas are parsed with LoLA's precedence, with or without blanks") {
  const petri_net net = test::make_net("p q q-1 A 12 a.b; t: p -> q");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"EF p>0 AND q<=2", "(E F (p > 0) AND q <= 2)"},
      {"REACHABLE p>0 AND q<=2", "E F (p > 0 AND q <= 2)"},
      {"FORMULA IMPOSSIBLE DEADLOCK; { a comment }", "A G NOT DEADLOCK"},
      {"TRUE -> FALSE -> INITIAL", "(NOT (NOT TRUE OR FALSE) OR INITIAL)"},
      {"NOT TRUE OR FALSE AND FIREABLE(t)", "(NOT TRUE OR (FALSE AND FIREABLE(t)))"},
      {"AGEF(p#1)", "A G E F (p != 1)"},
      {"EXPATH(p=0 OR q=0 UNTIL a.b=1)", "E ((p = 0 OR q = 0) U a.b = 1)"},
      {"A (TRUE R ALWAYS FALSE)", "A (TRUE R G FALSE)"},
      {"((p+q)*2>=-3*(p-1))", "5 * p + 2 * q >= 3"},
      {"q-1>0 AND q-2>0 AND q_1<p", "(q-1 > 0 AND q > 2 AND -1 * p + q-1 < 0)"},
      {"EF A > 0", "E F (\"A\" > 0)"},
      {"\"12\" = +12", "\"12\" = +12"},
      {"MAX(p+p-q+18446744073709551615)", "MAX(2 * p - q + 18446744073709551615)"},
  };
  for (const auto& [text, printed] : cases)
    CHECK(format_formula(net, parse_formula(net, text, "task", lola_task_reading)) == printed);
}

TEST_CASE("a bad formula is refused at the offending token") {
  const petri_net net = test::make_net("place 12; t: ->");
  std::string equivalences = "TRUE";
  for (int i = 0; i < 400; ++i)
    equivalences += " <-> TRUE";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "formula:1:1: expected a place, a number or a formula, but the formula ends"},
      {"EF plase > 0", "formula:1:4: unknown place 'plase'; did you mean 'place'?"},
      {"EF\n  FIREABLE(u)", "formula:2:12: unknown transition 'u'"},
      {"EF place + 1", "1:13: expected a comparison"},
      {"(TRUE", "1:6: expected ')'"},
      {"TRUE FALSE", "1:6: expected an operator"},
      {"place * place > 0", "cannot be multiplied"},
      {"4294967296 * place > 0", "32 bits"},
      {"place > 18446744073709551616", "1:9: the number '18446744073709551616' overflows"},
      {"12 > 0", "1:1: 12 is ambiguous"},
      {"AG place < oo", "MAX(p)"},
      {std::string(100'000, '(') + "TRUE", "nested too deeply"},
      {std::string(100'000, 'X') + " TRUE", "nested too deeply"},
      {equivalences, "too large"},
  };
  for (const auto& [text, message] : cases)
    CHECK_THROWS_WITH(parse_formula(net, text), mentions(message));
}

TEST_CASE("chains of XOR and <-> count their true operands") {
  const petri_net net = test::make_net("p");
  const auto holds = [&](const std::string& text) -> bool {
    return evaluate(test::to_model(net), {{{0}}, {{}}}, parse_formula(net, text))[0];
  };
  std::string exclusive = "FALSE OR TRUE";
  std::string equivalent = "FALSE";
  for (int count = 2; count < 30; ++count) {
    CHECK(holds(exclusive += " XOR TRUE") == (count % 2 == 1));
    CHECK(holds(equivalent += " <-> FALSE") == (count % 2 == 0));
  }
  CHECK(holds("TRUE XOR TRUE OR TRUE"));
}

TEST_CASE("a formula's fragment is the least that holds it") {
  const petri_net net = test::make_net("p");
  const auto kind = [&](const char* text) { return fragment_of(parse_formula(net, text)); };
  CHECK(kind("p > 0 OR DEADLOCK") == fragment::state);
  CHECK(kind("NOT AG p > 0") == fragment::reachability);
  CHECK(kind("(EF p > 0) AND TRUE") == fragment::nested_reachability);
  CHECK(kind("AG E(TRUE U A(TRUE R p > 0))") == fragment::nested_reachability);
  for (const char* text : {"AF TRUE", "EF EG TRUE", "A(TRUE U TRUE)", "E(TRUE R TRUE)"})
    CHECK(kind(text) == fragment::ctl_without_next);
  CHECK(kind("AF EX TRUE") == fragment::ctl);
  for (const char* text : {"F TRUE", "A G F TRUE", "E NOT G TRUE"})
    CHECK(kind(text) == fragment::beyond_ctl);
  CHECK(kind("MAX(p)") == fragment::bound);
}

TEST_CASE("random formulas survive LoLA's syntax and the contest's XML") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    test::dice roll(seed);
    const test::model model = test::random_model(roll);
    const petri_net net = test::to_net(model);
    const std::vector<named_formula> set{{"a<b", test::random_ctl(roll, model)}};
    CAPTURE(seed, format_formula(net, set[0].formula));
    REQUIRE(parse_formula(net, format_formula(net, set[0].formula)) == set[0].formula);
    const auto back = parse_formula_set(net, format_property_set(net, set)).formulas;
    REQUIRE(back.at(0).id == "a<b");
    if (const auto graph = explore(model, 100))
      REQUIRE(evaluate(model, *graph, back[0].formula) == evaluate(model, *graph, set[0].formula));
  }
}

TEST_CASE("the contest's XML is read strictly") {
  const petri_net net = test::make_net("p q; t: ->; u: ->");
  const auto read = [&](const std::string& body, const std::string& id = "f") {
    return format_formula(net, parse_formula_set(net,
                                                 "<property-set><property><id>" + id +
                                                     "</id><formula>\n" + body +
                                                     "</formula></property></property-set>",
                                                 "set")
                                   .formulas.at(0)
                                   .formula);
  };
  CHECK(read("<place-bound><place>p</place><place>q</place></place-bound>") == "MAX(p + q)");
  CHECK(read("<is-fireable><transition>t</transition><transition>u</transition></is-fireable>") ==
        "(FIREABLE(t) OR FIREABLE(u))");
  CHECK(read("<all-paths><next><true/></next></all-paths>") == "A X TRUE");
  CHECK(read("<all-paths><next><true/></next></all-paths>", "net-LTLFireability-00") == "X TRUE");
  CHECK_THROWS_WITH(read("<place-bound><place>r</place></place-bound>"),
                    mentions("set:2:14: unknown place 'r'"));
  CHECK_THROWS_WITH(read("<negation><true/><true/></negation>"),
                    mentions("wrong number of operands"));
  CHECK_THROWS_WITH(read("<sometimes/>"), mentions("unknown operator 'sometimes'"));
  CHECK_THROWS_WITH(read("<negation><place-bound><place>p</place></place-bound></negation>"),
                    mentions("whole formula"));
}

// SPDX-License-Identifier: BSL-1.0
// Formulas that someone, or some other tool, would read differently.
#include "support/catch.hpp"
#include "support/checking.hpp"
#include "support/files.hpp"

#include <pnslice/io/detail/tasks/property_writer.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/workflow/compare.hpp>

#include <array>

using namespace pnslice;
using test::mentions;

namespace {

const petri_net& pipeline() {
  static const petri_net net = test::make_net("in=2 mid out; take: in -> mid; give: mid -> out");
  return net;
}

std::vector<named_formula> from_xml(std::initializer_list<std::string> bodies,
                                    const std::string& file = "set.xml",
                                    const petri_net& net = pipeline()) {
  std::string text = "<property-set>";
  for (const std::string& body : bodies)
    text += "<property><id>x</id><formula>" + body + "</formula></property>";
  return parse_formula_set(net, text + "</property-set>", file).formulas;
}

std::string answer_to_xml(const std::string& body) {
  return test::text_of(test::embedded().check(pipeline(), from_xml({body}).at(0).formula));
}

} // namespace

TEST_CASE("a comment ends where that makes sense, and is refused if two ends do") {
  const formula plain = parse_formula(pipeline(), "EF out > 1");
  for (const char* text :
       {"/*\nwhy\n*/ EF out > 1", "/*\twhy */ EF out > 1 { so }", "{ a }\n{ b }\nEF out > 1",
        "{ a } EF out > 1 { b }", "{ a {b} c } EF out > 1", "{ a } { b } EF out > 1"})
    CHECK(parse_formula(pipeline(), text) == plain);
  CHECK_THROWS_WITH(parse_formula(pipeline(), "{ a } NOT { b } EF out > 1"),
                    mentions("comment is ambiguous"));
}

TEST_CASE("a compound is one question for each part") {
  const std::string text = "FORMULA EF out = 2; : MAX(mid) : AG in > 0";
  CHECK(parse_formulas(pipeline(), text).formulas ==
        std::vector{parse_formula(pipeline(), "EF out = 2"), parse_formula(pipeline(), "MAX(mid)"),
                    parse_formula(pipeline(), "AG in > 0")});
  CHECK(parse_property_list(pipeline(), "safe,,lola:" + text + ',').questions.size() == 4);
  CHECK_THROWS_WITH(parse_formula(pipeline(), text), mentions("compound"));
}

TEST_CASE("an operator of doubtful scope is refused with both bracketings, but for LoLA") {
  using bracketings = std::array<std::string, 3>;
  for (const bracketings& each :
       {bracketings{"AG in = 0 OR out = 0", "(AG in = 0) OR out = 0", "AG (in = 0 OR out = 0)"},
        {"AG in>0 -> AF NOT DEADLOCK AND TRUE", "(AG in>0) -> (AF NOT DEADLOCK) AND TRUE",
         "AG (in>0 -> AF (NOT DEADLOCK AND TRUE))"},
        {"NOT A G E F (in + out) = 2 AND mid = 0", "NOT (A G E F (in + out) = 2) AND mid = 0",
         "NOT A G E F ((in + out) = 2 AND mid = 0)"},
        {"E (X in = 0 XOR mid = 0 U out = 2)", "E ((X in = 0) XOR mid = 0 U out = 2)",
         "E (X (in = 0 XOR mid = 0) U out = 2)"},
        {"AG in = 0 OR AF out = 2", "(AG in = 0) OR AF out = 2", "AG (in = 0 OR AF out = 2)"},
        {"REACHABLE in = 0 AND REACHABLE in = 2", "(REACHABLE in = 0) AND REACHABLE in = 2",
         "REACHABLE (in = 0 AND REACHABLE in = 2)"}}) {
    CAPTURE(each[0]);
    CHECK_THROWS_WITH(parse_formula(pipeline(), each[0]),
                      mentions('\'' + each[1] + "' or '" + each[2] + '\''));
    CHECK(parse_formula(pipeline(), each[1]) != parse_formula(pipeline(), each[2]));
    const std::string& for_lola = each.at(each[0].starts_with("REACHABLE") ? 2 : 1);
    const parsed_formulas parsed = parse_formulas(pipeline(), each[0], "task", lola_task_reading);
    CHECK(parsed.formulas.at(0) == parse_formula(pipeline(), for_lola));
    CHECK_THAT(parsed.warnings.at(0), mentions(for_lola));
    CHECK(parse_property_list(pipeline(), "lola:" + each[0]).questions.at(0).question ==
          question(parsed.formulas[0]));
  }
  for (const char* clear :
       {"AG (in = 0) OR out = 0", "EF in = 0 AND EF out = 0", "AG in < 3 AND EF out = 0",
        "G F in = 0 AND G F out = 0", "A G in = 0 OR AG out = 0", "INVARIANT in = 0 OR out = 0",
        "NOT in = 0 OR out = 0", "in = 0 OR AG out = 0"})
    CHECK_NOTHROW(parse_formula(pipeline(), clear));
  const formula open_scope =
      parse_formula(pipeline(), "(EF DEADLOCK) OR (AG NOT FIREABLE(take)) OR TRUE");
  CHECK(parse_formula(pipeline(), format_formula(pipeline(), open_scope)) == open_scope);
}

TEST_CASE("errors in a formula name their cause") {
  CHECK_THROWS_WITH(parse_formula(pipeline(), "EF\xC2\xA0out > 0"), mentions("no-break space"));
  CHECK_THROWS_WITH(parse_formula(pipeline(), "EF out\xC2\xA0> 0"), mentions("no-break space"));
  CHECK_THROWS_WITH(parse_formula(pipeline(), "ef out > 0", "task", lola_task_reading),
                    mentions("write 'EF'"));
  CHECK_THROWS_WITH(parse_formula(pipeline(), "in > 0 and out > 0", "task", lola_task_reading),
                    mentions("write 'AND'"));
  CHECK_THROWS_WITH(parse_formula(pipeline(), "EF deadlock", "task", lola_task_reading),
                    mentions("write 'DEADLOCK'"));
  CHECK_THROWS_WITH(parse_formula(pipeline(), "fee > 0"), mentions("unknown place"));
  CHECK_THROWS_WITH(parse_formula(pipeline(), "otu > 0"), mentions("did you mean 'out'"));
  CHECK_THROWS_WITH(parse_formula(pipeline(), "buffer > 0"), !mentions("did you mean"));
}

TEST_CASE("verifypn's operators mean what they do there") {
  const std::string full = "<integer-eq><tokens-count><place>out</place></"
                           "tokens-count><integer-constant>2</integer-constant></integer-eq>";
  const std::string can_take = "<is-fireable><transition>take</transition></is-fireable>";
  const auto wrap = detail::property_writer::element;
  CHECK(answer_to_xml(wrap("possibility", full)) == "TRUE");
  CHECK(answer_to_xml(wrap("impossibility", full)) == "FALSE");
  CHECK(answer_to_xml(wrap("invariant", wrap("implication", full + wrap("not", can_take)))) ==
        "TRUE");
  CHECK(answer_to_xml(wrap("implication", can_take + full)) == "FALSE");
  CHECK(answer_to_xml(wrap("equivalence", can_take + full)) == "FALSE");
  CHECK(answer_to_xml(wrap("exclusive-disjunction", can_take + full)) == "TRUE");
  CHECK(answer_to_xml(wrap("or", wrap("and", can_take + full) + "<false/>")) == "FALSE");
  CHECK(answer_to_xml(wrap("k-safe", wrap("integer-constant", "1"))) == "FALSE");
  CHECK(answer_to_xml(wrap("k-safe", wrap("integer-constant", "2"))) == "TRUE");
  CHECK(answer_to_xml("<quasi-liveness/>") == "TRUE");
  CHECK(answer_to_xml("<liveness/>") == "FALSE");
  CHECK(answer_to_xml("<stable-marking/>") == "FALSE");
  CHECK(answer_to_xml(wrap("integer-eq",
                           wrap("integer-difference", wrap("tokens-count", "<place>in</place>")) +
                               wrap("integer-constant", "-2"))) == "TRUE");
  CHECK_THROWS_WITH(from_xml({wrap("control", full)}), mentions("games"));
}

TEST_CASE("LTL is told by the file's name, and never by the company that a formula keeps") {
  const std::string next = "<all-paths><next><deadlock/></next></all-paths>";
  const std::string always = "<all-paths><globally><deadlock/></globally></all-paths>";
  const std::string only_ltl =
      "<all-paths><finally><globally><deadlock/></globally></finally></all-paths>";
  CHECK(fragment_of(from_xml({next})[0].formula) == fragment::ctl);
  CHECK(fragment_of(from_xml({next}, "LTLFireability/CTLFireability.xml")[0].formula) ==
        fragment::ctl);
  CHECK(fragment_of(from_xml({next}, "old/LTLFireability.xml")[0].formula) == fragment::beyond_ctl);
  CHECK(fragment_of(from_xml({always}, "old/LTLFireability.xml")[0].formula) ==
        fragment::reachability);
  CHECK(from_xml({next, only_ltl})[0].formula == from_xml({next})[0].formula);
  CHECK(from_xml({next, only_ltl})[1].formula == from_xml({only_ltl})[0].formula);
}

TEST_CASE("a property that CTL and LTL answer differently is left unsettled") {
  const petri_net stuck = test::make_net("a b; t: a -> b");
  const auto set_of = [&](const std::string& id, const std::string& operand,
                          std::optional<logic> given = std::nullopt) {
    return parse_formula_set(stuck,
                             "<property-set><property><id>" + id +
                                 "</id><formula><all-paths><next>" + operand +
                                 "</next></all-paths></formula></property></property-set>",
                             "set.xml", given);
  };
  const auto verdict_on = [&](const formula_set& set) {
    return test::text_of(test::embedded().check(stuck, set.formulas.at(0).formula));
  };
  CHECK(set_of("x", "<false/>").formulas.empty());
  CHECK(set_of("x", "<false/>").unsettled.at(0).id == "x");
  CHECK_THAT(set_of("CTL-or-LTL", "<false/>").warnings.at(0), mentions("--logic"));
  CHECK(verdict_on(set_of("x", "<deadlock/>")) == "TRUE");
  CHECK(verdict_on(set_of("x", "<false/>", logic::ctl)) == "TRUE");
  CHECK(verdict_on(set_of("x", "<false/>", logic::ltl)) == "FALSE");
  CHECK(verdict_on(set_of("LTLnet-CTLFireability-00", "<false/>")) == "TRUE");
  CHECK(verdict_on(set_of("my-LTL-1", "<false/>")) == "FALSE");

  const std::array ours{named_formula{"x", parse_formula(stuck, "AX FALSE")}};
  CHECK(verdict_on(parse_formula_set(stuck, format_property_set(stuck, ours), "LTLFireability.xml",
                                     {})) == "TRUE");
}

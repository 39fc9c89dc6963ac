// SPDX-License-Identifier: BSL-1.0
// Formulas that someone, or some other tool, would read differently.
#include "support/catch.hpp"
#include "support/checking.hpp"
#include "support/files.hpp"

#include <pnslice/io/detail/property_writer.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/workflow/compare.hpp>

using namespace pnslice;
using test::mentions;

namespace {

const petri_net& pipeline() {
  static const petri_net net = test::make_net("in=2 mid out; take: in -> mid; give: mid -> out");
  return net;
}

std::string warnings_on(const std::string& text, const petri_net& net = pipeline()) {
  std::string all;
  for (const std::string& each : parse_formulas(net, text).warnings)
    all += each + '\n';
  return all;
}

std::vector<named_formula> from_xml(std::initializer_list<std::string> bodies,
                                    const std::string& file = "set.xml") {
  std::string text = "<property-set>";
  for (const std::string& body : bodies)
    text += "<property><id>x</id><formula>" + body + "</formula></property>";
  return parse_property_set(pipeline(), text + "</property-set>", file);
}

std::string answer_to_xml(const std::string& body) {
  return test::text_of(test::embedded().check(pipeline(), from_xml({body}).at(0).formula));
}

} // namespace

TEST_CASE("comments are accepted as by LoLA, with a warning where the two differ") {
  const formula plain = parse_formula(pipeline(), "EF out > 1");
  for (const char* text :
       {"/*\nwhy\n*/ EF out > 1", "/*\twhy */ EF out > 1 { so }", "{ a }\n{ b }\nEF out > 1"}) {
    CHECK(parse_formula(pipeline(), text) == plain);
    CHECK(warnings_on(text).empty());
  }
  CHECK(parse_formula(pipeline(), "{ a } EF out > 1 { b }") == plain);
  CHECK_THAT(warnings_on("{ a } EF out > 1 { b }"), mentions("LoLA would skip"));
  CHECK(parse_formula(pipeline(), "{ a {b} c } EF out > 1") == plain);
  CHECK_THAT(warnings_on("{ a {b} c } EF out > 1"), mentions("as in LoLA"));
}

TEST_CASE("a compound is one question for each part") {
  const std::string text = "FORMULA EF out = 2; : MAX(mid) : AG in > 0";
  CHECK(parse_formulas(pipeline(), text).formulas ==
        std::vector{parse_formula(pipeline(), "EF out = 2"), parse_formula(pipeline(), "MAX(mid)"),
                    parse_formula(pipeline(), "AG in > 0")});
  CHECK(parse_properties(pipeline(), "safe,,lola:" + text + ',').size() == 4);
  CHECK_THROWS_WITH(parse_formula(pipeline(), text), mentions("compound"));
}

TEST_CASE("a temporal operator that covers less than it seems to gets a warning") {
  CHECK_THAT(warnings_on("AG in = 0 OR out = 0"), mentions("(AG in = 0) OR out = 0"));
  CHECK_THAT(warnings_on("AG  in>0 -> AF NOT DEADLOCK AND TRUE"),
             mentions("(AG in>0) -> (AF NOT DEADLOCK) AND TRUE"));
  CHECK_THAT(warnings_on("NOT A G E F (in + out) = 2 AND mid = 0"),
             mentions("NOT (A G E F (in + out) = 2) AND"));
  for (const char* clear :
       {"(AG in = 0) OR out = 0", "AG (in = 0 OR out = 0)", "AG (in = 0) OR out = 0",
        "EF in = 0 AND EF out = 0", "INVARIANT in = 0 OR out = 0", "NOT in = 0 OR out = 0",
        "in = 0 OR AG out = 0"})
    CHECK(warnings_on(clear).empty());
}

TEST_CASE("a name that is another node's id gets a warning") {
  const petri_net net =
      test::parse("<pnml><net><place id='s1'><name><text>s0</text></name></place>"
                  "<place id='s2'><name><text>s1</text></name></place></net></pnml>")
          .net;
  CHECK(parse_formula(net, "s1 > 0") == formula::compare({{place_id{0}}}, comparison::greater, 0));
  CHECK_THAT(warnings_on("s1 > 0", net),
             mentions("'s1' is the id of one place and the name of another") && mentions("'s2'"));
  CHECK(warnings_on("s0 + s2 > 0", net).empty());
  CHECK(name_warnings(net, "s2, s1:high", node_kind::place).size() == 1);
}

TEST_CASE("errors in a formula name their cause") {
  CHECK_THROWS_WITH(parse_formula(pipeline(), "EF\xC2\xA0out > 0"), mentions("no-break space"));
  CHECK_THROWS_WITH(parse_formula(pipeline(), "EF out\xC2\xA0> 0"), mentions("no-break space"));
  CHECK_THROWS_WITH(parse_formula(pipeline(), "ef out > 0"), mentions("write 'EF'"));
  CHECK_THROWS_WITH(parse_formula(pipeline(), "in > 0 and out > 0"), mentions("write 'AND'"));
  CHECK_THROWS_WITH(parse_formula(pipeline(), "EF deadlock"), mentions("write 'DEADLOCK'"));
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

TEST_CASE("LTL is told by the file's name, or by the company that a formula keeps") {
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
  CHECK(fragment_of(from_xml({next, only_ltl})[0].formula) == fragment::beyond_ctl);
}

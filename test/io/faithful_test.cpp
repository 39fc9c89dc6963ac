// SPDX-License-Identifier: BSL-1.0
// Files that a reader could take for something else, ours or another tool's.
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/model.hpp"

#include <pnslice/graph/net_builder.hpp>
#include <pnslice/io/document.hpp>
#include <pnslice/io/dot.hpp>
#include <pnslice/io/losses.hpp>

using namespace pnslice;
using test::mentions;

namespace {

std::string bare_pnml(const std::string& body, const std::string& type = "") {
  return "<pnml><net id='n' type='" + type + "'>" + body + "</net></pnml>";
}

std::vector<std::string> all_losses(const std::string& text) {
  const net_file file = net_document(text).skeleton();
  return losses(file, whole(file.net));
}

std::vector<std::string> losses_of_transition(const std::string& content) {
  return all_losses(bare_pnml("<transition id='t'>" + content + "</transition>"));
}

using texts = std::vector<std::string>;

} // namespace

TEST_CASE("an inhibitor arc is written in both spellings") {
  const petri_net net = test::make_net("a; go: !a -> a");
  for (const net_format format : {net_format::pnml, net_format::pipe})
    CHECK_THAT(test::format(net, format), mentions(R"(target="go" type="inhibitor">)") &&
                                              mentions(R"(<type value="inhibitor"/>)"));
}

TEST_CASE("the net's id differs from its nodes', and comes back") {
  const std::string text = test::format(test::parse("net store pl store (1) pl store_net").net);
  CHECK_THAT(text, mentions(R"(<net id="store_net_")"));
  CHECK(test::parse(text).net.id() == "store");
}

TEST_CASE("coordinates have no exponent, and tooltips no escapes") {
  net_builder builder;
  builder.add_place({.id = "a\\N", .position = point{2e-7, 3e21}});
  const petri_net net = std::move(builder).build();
  CHECK_THAT(test::format(net), mentions(R"(x="0.0000002" y="3000000000000000000000")"));
  CHECK(test::identical(test::parse(test::format(net)).net, net));
  CHECK_THAT(format_dot(net, {.use_positions = true}),
             mentions(R"(tooltip="a\\\\N")") && mentions("pos=\"0.0000002,"));
}

TEST_CASE("what a tool would misread is refused, or warned about") {
  CHECK_THROWS_WITH(test::format(test::make_net("a=2147483648"), net_format::pipe),
                    mentions("2147483648"));
  CHECK_THROWS_AS(test::format(test::make_net("a; go: 2147483648*a ->"), net_format::pipe),
                  input_error);
  CHECK_NOTHROW(test::format(test::make_net("a=2147483647"), net_format::pipe));
  CHECK_THAT(tool_warnings(test::make_net("a; idle: ->"), net_format::pnml).at(0),
             mentions("drops"));
  CHECK_THAT(tool_warnings(test::make_net("a; go: a !3*a ->"), net_format::pnml).at(0),
             mentions("refuse"));
  CHECK_THAT(tool_warnings(test::make_net("a=4294967296"), net_format::pnml).at(0),
             mentions("2^31"));
  CHECK(tool_warnings(test::make_net("a=1; go: a !b -> b"), net_format::pnml).empty());
}

TEST_CASE("whatever bears on behaviour and is not written is a loss") {
  CHECK(losses_of_transition("<rate><value>2.5</value></rate>") == texts{"rates"});
  CHECK(losses_of_transition("<timed><value>true</value></timed>") == texts{"rates"});
  CHECK(losses_of_transition("<toolspecific tool='ProM' activity='$invisible$'/>") ==
        texts{"silent steps"});
  CHECK(losses_of_transition("<silent>true</silent>") == texts{"silent steps"});
  CHECK(losses_of_transition("<toolspecific tool='Z'><guard>x</guard></toolspecific>") ==
        texts{"toolspecific 'guard' of 'Z'"});
  CHECK(losses_of_transition("<toolspecific tool='WoPeD'><time>4</time></toolspecific>") ==
        texts{"toolspecific 'time' of 'WoPeD'"});
  CHECK(losses_of_transition("<cost>4</cost>") == texts{"the element 'cost'"});
  CHECK(all_losses(bare_pnml("<place id='a'/><finalmarkings><marking><place "
                             "idref='a'><text>1</text></place></marking></finalmarkings>")) ==
        texts{"final markings"});
  CHECK(all_losses("tr a -> p tr b -> p pr a > b") == texts{"priorities"});
  CHECK(all_losses("PLACE a; MARKING ; TRANSITION t WEAK FAIR CONSUME a; PRODUCE ;") ==
        texts{"fairness assumptions"});
  CHECK(all_losses(".type PN .places a .final_markings {a}") == texts{"final markings"});
}

TEST_CASE("cosmetics and defaults are no loss, nor is what only dropped nodes have") {
  CHECK(losses_of_transition("<rate><value>1.0</value></rate><timed><value>false</value></"
                             "timed><priority><value>1</value></priority>")
            .empty());
  CHECK(losses_of_transition("<toolspecific "
                             "tool='WoPeD'><time>0</time><timeUnit>1</timeUnit><orientation>1</"
                             "orientation></toolspecific>")
            .empty());
  CHECK(losses_of_transition("<toolspecific tool='ProM' activity='pay' localNodeID='7'/>").empty());

  const net_file file = test::parse(bare_pnml(
      "<transition id='t'/><transition id='u'><rate><value>3</value></rate></transition>"));
  CHECK(losses(file, {{}, {transition_id{0}}}).empty());
  CHECK(losses(file, {{}, {transition_id{1}}}) == texts{"rates"});
}

TEST_CASE("spellings of other tools are read, without a false alarm") {
  const std::string nodes =
      "<place id='a'><initialMarking><text>2</text></initialMarking></place><transition id='t'/>";
  const std::string arc = "<arc source='a' target='t'/>";
  const std::string net = "<net id='n'>" + nodes + arc + "</net>";
  for (const std::string& text :
       {fmt::format("<pnml><module name='m'><interface/>{}</module></pnml>", net),
        fmt::format("<pnml>{}<finalmarkings/></pnml>", net),
        bare_pnml(nodes + "<arc source='a' target='t' color='red'><type "
                          "value='regular'/><color>red</color></arc>"),
        bare_pnml("<place "
                  "id='a'><initialMarking><text>[];[]</text></initialMarking><tagged><value>false</"
                  "value></tagged></place><transition id='t' silent='false'/>" +
                      arc,
                  "RefNet"),
        bare_pnml("<place id='a'><initialMarking><text>2</text><graphics><!-- </x> "
                  "--><![CDATA[</y>]]></graphics><!-- z --></initialMarking></place><transition "
                  "id='t'/>" +
                  arc),
        std::string(
            "PLACE a; MARKING , a: 2; /* x **/ TRANSITION t CONSUME a,; PRODUCE ; /* y */")}) {
    CAPTURE(text);
    const net_file file = test::parse(text);
    CHECK(test::describe(file.net) == "a=2; t: a ->");
    CHECK(file.warnings.empty());
  }
}

TEST_CASE("labels are compared as APT does") {
  const petri_net net =
      test::parse(
          R"(.type LPN .transitions u[label=""] v[label=004] w[label="4"] x[label] y[label=-1.50] z)")
          .net;
  texts labels;
  for (const transition_id t : transitions(net))
    labels.emplace_back(net.label(t));
  CHECK(labels == texts{std::string(empty_label), "4", "4", "label", "-1.5", "z"});
  CHECK_THAT(test::format(net, net_format::apt), mentions(R"(u[label=""])"));
}

TEST_CASE("a file that is not a net says what it is") {
  CHECK_THROWS_WITH(test::parse("AG (a <= 1)"), mentions("a formula"));
  CHECK_THROWS_WITH(test::parse("<property-set/>"), mentions("formulas"));
  CHECK_THROWS_WITH(test::parse(std::string("\xFF\xFE\0\0p\0\0\0l\0\0\0", 12)), mentions("UTF-32"));
  CHECK_THROWS_WITH(test::parse(std::string("\0\0\0p\0\0\0l", 8)), mentions("UTF-32"));
  CHECK_THROWS_WITH(test::parse("pl\xC2\xA0p (1)"), mentions("no-break space"));
  CHECK_THROWS_WITH(test::parse("place a; marking ;"), mentions("upper case"));
}

// SPDX-License-Identifier: BSL-1.0
// Questions that could mean two things, and what is printed to be asked again.
#include "support/catch.hpp"
#include "support/files.hpp"

using test::mentions;

namespace {

/// The steps are called t2 and t1, and have the ids t1 and t2.
constexpr const char* swapped_steps = R"(<pnml><net id="n">
  <place id="a"><initialMarking><text>1</text></initialMarking></place><place id="b"/><place id="c"/>
  <transition id="t1"><name><text>t2</text></name></transition>
  <transition id="t2"><name><text>t1</text></name></transition>
  <arc source="a" target="t1"/><arc source="t1" target="b"/>
  <arc source="b" target="t2"/><arc source="t2" target="c"/></net></pnml>)";

} // namespace

TEST_CASE("a run is printed so that it can be pasted back, and JSON keeps the ids") {
  const test::scratch folder;
  folder.write("n.pnml", swapped_steps);
  const std::string ask = "pn_check n.pnml 'EF c = 1' --witness";
  CHECK_THAT(folder.run(ask).out, mentions("WITNESS formula id:t1,id:t2\n"));
  CHECK_THAT(folder.run(ask + " --names").out, mentions("WITNESS formula name:t2,name:t1\n"));
  CHECK_THAT(folder.run(ask + " --json").out, mentions(R"(["t1", "t2"])"));
  for (const std::string run : {"id:t1,id:t2", "name:t2,name:t1"})
    CHECK_THAT(folder.run("pn_tools run n.pnml --sequence " + run).out, mentions("Marking: c=1"));
  CHECK(folder.run("pn_tools run n.pnml --sequence t1,t2").exit_code == 2);
  CHECK(folder.run("pn_reduce n.pnml 'EF c = 1' && pn_tools lift output/formula")
            .out.ends_with("\nid:t1,id:t2\n"));
}

TEST_CASE("a typed formula of doubtful scope is refused, and a task file is read as by LoLA") {
  const test::scratch folder;
  folder.write("n.pnml", swapped_steps);
  const auto typed = folder.run("pn_check n.pnml 'AG c = 0 OR a = 0'");
  CHECK(typed.exit_code == 2);
  CHECK_THAT(typed.err, mentions("(AG c = 0) OR a = 0") && mentions("AG (c = 0 OR a = 0)"));
  folder.write("f.task", "AG c = 0 OR NOT FIREABLE(t1)");
  CHECK_THAT(folder.run("pn_check n.pnml --formulas f.task --json").out,
             mentions(R"("verdict": false)") && mentions(R"("warnings": ["as in LoLA)"));
}

TEST_CASE("a property of unsettled logic is unknown, keeps its place, and gets no task") {
  const test::scratch folder;
  folder.write("set.xml",
               "<property-set><property><id>first</id><formula><true/></formula></property>"
               "<property><id>second</id><formula><all-paths><next><false/></next>"
               "</all-paths></formula></property></property-set>");
  folder.write("still.net", "pl p (1)");
  // Without its colours, this net could fire.
  folder.write("still.pnml", R"(<pnml><net id="n" type="symmetricnet"><page id="g"><place id="p">
    <type><structure><bool/></structure></type>
    <hlinitialMarking><structure><booleanconstant value="true"/></structure></hlinitialMarking></place>
    <transition id="t"/><arc id="a" source="p" target="t"><hlinscription><structure>
    <booleanconstant value="false"/></structure></hlinscription></arc></page></net></pnml>)");
  for (const std::string net : {"still.net", "still.pnml"}) {
    const auto result = folder.run("pn_check " + net + " --formulas set.xml --json");
    CHECK(result.exit_code == 0);
    CHECK_THAT(result.out,
               mentions(R"(}, {"id": "second", "verdict": null)") && mentions("--logic"));
  }
  CHECK(folder.run("pn_check still.net --formulas set.xml --only second").out ==
        "FORMULA second CANNOT_COMPUTE\n");
  CHECK_THAT(folder.run("pn_reduce still.net --formulas set.xml").err, mentions("--logic"));
  CHECK(test::listing(folder / "output") == std::vector<std::string>{"first"});
}

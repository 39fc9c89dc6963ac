// SPDX-License-Identifier: BSL-1.0
// Nets with time and priorities, through the programs.
#include "support/catch.hpp"
#include "support/files.hpp"

namespace timed_programs {
using test::mentions;

namespace {

struct deadline_folder : test::scratch {
  deadline_folder() {
    write("d.net", test::contents(test::source_dir / "examples/nets/deadline.net"));
  }
};

} // namespace

TEST_CASE("a timed witness has its delays, and pn_tools run takes only fitting ones") {
  const deadline_folder folder;
  CHECK_THAT(folder.run("pn_check d.net 'EF ok' --witness").out,
             mentions("WITNESS formula prepare,work,finish\nDELAYS formula 1,1.5,0\n"));
  CHECK_THAT(folder.run("pn_check d.net 'EF ok' --witness --json").out,
             mentions(R"("delays": [1, 1.5, 0])"));
  CHECK(folder.run("pn_tools run d.net --sequence prepare,work,finish --delays '2, 2.75, 0'").out ==
        "Execution:\nprepare,work,finish\nDelays:\n2,2.75,0\nTime: 4.75\nMarking: lamp=1 "
        "ok=1\nEnd: the steps are used up\n");
  CHECK_THAT(folder.run("pn_tools run d.net --sequence prepare,work --json").out,
             mentions(R"("delays": [1, 1.5])"));
  CHECK_THAT(folder.run("pn_tools run d.net --sequence prepare,work,finish --cycle blink").out,
             mentions("can repeat for ever"));
  CHECK_THAT(folder.run("pn_tools run d.net --steps 7 --seed 3").out, mentions("Time: "));
  for (const auto& [delays, cause] : {std::pair("1,1", "its clock is at 1"),
                                      {"3,2", "'prepare' must fire"},
                                      {"1", "a delay before each step"},
                                      {"1,1/2", "such as 2 or 0.25"}}) {
    const test::run_result refused =
        folder.run(std::string("pn_tools run d.net --sequence prepare,work --delays ") + delays);
    CHECK(refused.exit_code == 2);
    CHECK_THAT(refused.err, mentions(cause));
  }
}

TEST_CASE("timed evidence is replayed, reused, and names the interval behind a flip") {
  const deadline_folder folder;
  folder.write("all.properties",
               "late: EF missed\nsafe: AG job + ready <= 1\nsoon: EARLIEST(ok) expect 2\n");
  CHECK(folder.run("pn_check d.net --formulas all.properties --evidence e.json").exit_code == 0);
  CHECK(folder.run("pn_tools verify d.net e.json").out == "late VALID\nsafe VALID\nsoon NONE\n");
  CHECK_THAT(folder.run("pn_check d.net --formulas all.properties --reuse e.json").out,
             mentions("late TRUE TECHNIQUES EVIDENCE"));
  const test::run_result edited =
      folder.run("sed 's/5,5/7,7/' d.net > later.net; pn_tools verify later.net e.json; pn_check "
                 "later.net --formulas all.properties --reuse e.json");
  CHECK_THAT(edited.out, mentions("late INVALID") && mentions("FLIPPED late from TRUE") &&
                             mentions("+ transition timeout: [7,7]"));
}

TEST_CASE("programs that need a plain net refuse a timed one, and a question of time") {
  const deadline_folder folder;
  folder.write("plain.net", "pl p (1) tr a p -> ok");
  for (const char* command :
       {"pn_reduce d.net 'EF ok'", "pn_prop d.net d.net safe",
        "pn_tools convert d.net out.lola --prefix", "pn_slicer d.net ok safe"})
    CHECK_THAT(folder.run(command).err, mentions("cannot be done with timed nets"));
  CHECK_THAT(folder.run("pn_reduce plain.net 'EARLIEST(ok)'").err, mentions("can only be checked"));
  CHECK_THAT(folder.run("pn_slicer d.net 'EARLIEST(ok)' --format none").out,
             mentions("Verdict: 2"));
  CHECK_THAT(folder.run("pn_tools states d.net").out, mentions("states: "));
}

TEST_CASE("a query of TAPAAL's is answered beyond its bound, and --extra-tokens within one") {
  const test::scratch folder;
  folder.write(
      "n.tapn",
      R"(<pnml><net id="n" type="P/T net"><place id="on" initialMarking="1"/><place id="made"/><transition id="make"/>
<inputArc inscription="[1,1]" source="on" target="make"/><outputArc source="make" target="on"/><outputArc source="make" target="made"/></net>
<query name="five" capacity="2" query="EF made = 5"/></pnml>)");
  CHECK_THAT(folder.run("pn_check n.tapn").out, mentions("five TRUE"));
  const test::run_result within = folder.run("pn_check n.tapn --extra-tokens 2 --json");
  CHECK_THAT(within.out, mentions(R"("verdict": false)") && mentions("the bound cut others"));
}

} // namespace timed_programs

// SPDX-License-Identifier: BSL-1.0
// What the programs leave on the terminal and on the disk.
#include "support/catch.hpp"
#include "support/fake_tools.hpp"
#include "support/files.hpp"

#include <algorithm>

using test::mentions;

TEST_CASE("each record is one line with the contest's columns, whatever an id holds") {
  const test::scratch folder;
  folder.write("n.pnml", "<pnml><net id='a&#10;b'><place id='p&#13;q'/><transition id='go&#10;on'/>"
                         "<arc source='go&#10;on' target='p&#13;q'/></net></pnml>");
  folder.write("f.xml",
               "<property-set><property><id>is it so</id><formula><exists-path><next><true/>"
               "</next></exists-path></formula></property></property-set>");
  CHECK_THAT(folder.run("pn_check n.pnml --formulas f.xml").out,
             mentions("FORMULA is%20it%20so TRUE "));
  CHECK_THAT(folder.run("pn_check n.pnml 'EF p%0Dq > 0' --witness").out,
             mentions("\nWITNESS formula go%0Aon\n"));
  CHECK_THAT(folder.run("pn_tools run n.pnml --sequence go%0Aon").out,
             mentions("\ngo%0Aon\nMarking: p%0Dq=1\n"));
  CHECK_THAT(
      folder.run("pn_slicer n.pnml p%0Dq, alg:llorens_minimal --why go%0Aon --format none").out,
      mentions("named a%0Ab ") && mentions("[p%0Dq]") && mentions("[go%0Aon]") &&
          mentions("go%0Aon puts tokens on p%0Dq"));
  CHECK_THAT(folder.run("pn_prop n.pnml bounded,traps --witness").out,
             mentions("{{p%0Dq}}") && !mentions("\r") && !mentions("go\n"));
}

TEST_CASE("each program that writes a net names its losses once") {
  const test::scratch folder;
  folder.write("n.pnml",
               "<pnml><net id='n'><place "
               "id='p'><initialMarking><text>1</text></initialMarking></place><place id='q'/>"
               "<transition id='t'><rate><value>4</value></rate><toolspecific tool='ProM' "
               "activity='$invisible$'/></transition>"
               "<arc source='p' target='t'/><arc source='t' target='q'/></net></pnml>");
  for (const char* command :
       {"pn_slicer n.pnml q --format pipe,lola", "pn_tools convert n.pnml n.apt",
        "pn_reduce n.pnml 'EF q > 0 : MAX(q)'", "printf '2\\n4\\n' | pn_tools n.pnml"})
    CHECK(folder.run(command).err ==
          "warning: the written net lacks these parts of the input: rates, silent steps\n");
  CHECK(folder.run("pn_slicer n.pnml q --format dot --output pictures").err.empty());
}

TEST_CASE("slices of an earlier run are pointed out") {
  const test::scratch folder;
  folder.write("n.net", "pl p (1) tr t p -> q tr dead r -> q");
  CHECK(folder.run("pn_slicer n.net q --format net").err.empty());
  CHECK(folder.run("pn_slicer n.net q --format net").err.empty());
  CHECK_THAT(folder.run("pn_slicer n.net q num_places --format net").err,
             mentions("earlier run: ") && mentions("n_5.net") && !mentions("n_1.net"));
}

TEST_CASE("a picture stays if Graphviz draws nothing") {
  const test::scratch folder;
  folder.write("n.net", "pl p (1)");
  folder.write("n.svg", "good");
  std::filesystem::rename(fake_tool(folder, "cat >/dev/null"), folder / "dot");
  const auto drawn = folder.run("PATH=$PWD:$PATH pn_tools draw n.net n.svg");
  CHECK(drawn.exit_code == 1);
  CHECK_THAT(drawn.err, mentions("drew nothing"));
  CHECK(test::contents(folder / "n.svg") == "good");
}

TEST_CASE("a signal leaves no process and no temporary file") {
  const test::scratch folder;
  folder.write("n.net", "pl p (1)");
  // The wrapper's child holds the pipe open, so `cat` ends only once that child is gone.
  std::filesystem::rename(fake_tool(folder, "(echo started; exec sleep 600) >alive & wait"),
                          folder / "dot");
  for (const std::string signal : {"TERM", "KILL"})
    CHECK(folder
              .run("rm -f alive; mkfifo alive; PATH=$PWD:$PATH pn_tools draw n.net n.svg & "
                   "{ read started; kill -" +
                   signal + " $!; timeout 60 cat; } <alive")
              .exit_code == 0);

  std::string large;
  for (int i = 0; i < 30'000; ++i)
    large += "pl p" + std::to_string(i) + '\n';
  folder.write("large/n.net", large);
  CHECK(folder
            .run("cd large; pn_tools convert n.net n.pnml & until [ -e .pnslice-0.tmp ] || [ -e "
                 "n.pnml ]; do :; done; "
                 "kill -TERM $!; wait; ls -A")
            .out == "n.net\nn.pnml\n");
}

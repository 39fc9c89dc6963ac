// SPDX-License-Identifier: BSL-1.0
// The programs on files with features, and on folders that several inputs share.
#include "support/catch.hpp"
#include "support/files.hpp"

using test::mentions;

TEST_CASE("the slice is the same in every output format") {
  const test::scratch folder;
  folder.write(
      "n.net",
      "pl s (1) pl p (1) tr spin s -> s tr low p -> late tr end late -> gone pr spin > low");
  for (const std::string format :
       {"", "--format same", "--format pnml", "--format none", "--untimed"})
    CHECK_THAT(folder.run("pn_slicer n.net late:high --algorithm rakow_safety -json " + format).out,
               mentions(R"("places": ["s", "p", "late"], "transitions": ["spin", "low", "end"])"));
}

TEST_CASE("two inputs never share an output") {
  const test::scratch folder;
  folder.write("a/n.net", "net same pl p (1) tr t p -> q");
  folder.write("b/n.net", "net same pl p (2) tr t p -> q");
  folder.write("c/n.net", "net same pl p (3) tr t p -> q");
  for (const std::string input : {"a", "b", "c", "b", "a"}) {
    CHECK(folder.run("pn_slicer " + input + "/n.net q alg:yu --format same --output slices")
              .err.empty());
    CHECK(folder.run("pn_reduce " + input + "/n.net 'AG EF q > 1' --output tasks").exit_code == 0);
  }
  CHECK(folder.run("cat slices/* | grep -o '([0-9])' | sort").out == "(1)\n(2)\n(3)\n");
  CHECK(test::listing(folder / "tasks").size() == 3);
}

TEST_CASE("a task replaces the whole of the one before") {
  const test::scratch folder;
  folder.write("n.net", "pl p (2) tr t p -> q tr u q -> p");
  CHECK(folder.run("pn_reduce n.net 'AG EF q > 1' --format lola && pn_reduce n.net 'EF p = 1'")
            .exit_code == 0);
  CHECK(test::listing(test::fs::directory_iterator(folder / "output")->path()) ==
        std::vector<std::string>{"formula.xml", "map.json", "model.pnml"});
}

TEST_CASE("a write-protected file stays") {
  const test::scratch folder;
  folder.write("n.net", "pl p (1) tr t p -> q");
  for (const std::string command :
       {"pn_slicer n.net q --format lola --output o", "pn_reduce n.net TRUE --output o",
        "mkdir -p o; pn_tools convert n.net o/n.apt"}) {
    REQUIRE(folder
                .run("rm -rf o; " + command +
                     " && for f in $(find o -type f); do echo mine >$f; chmod a-w $f; done")
                .exit_code == 0);
    const auto again = folder.run(command);
    CHECK(again.exit_code == 1);
    CHECK_THAT(again.err, mentions("write-protected"));
    CHECK(folder.run("find o -type f | xargs cat | sort -u").out == "mine\n");
  }
}

TEST_CASE("JSON carries the warning that an answer is about the untimed net") {
  const test::scratch folder;
  folder.write("n.net", "pl p (1) tr fast [0,1] p -> tr slow [2,2] p -> q");
  for (const std::string command :
       {"pn_check n.net 'EF q > 0'", "pn_prop n.net safe", "pn_prop n.net n.net",
        "pn_reduce n.net 'EF q > 0'", "pn_tools run n.net", "pn_slicer n.net q safe"})
    CHECK_THAT(folder.run(command + " --untimed --json").out,
               mentions(R"("warnings": ["n.net:1: this interval)"));
}

TEST_CASE("a limit that keeps a file from being made has one exit code") {
  const test::scratch folder;
  folder.write("n.net", "pl p (1) tr t p -> p q");
  CHECK(folder.run("pn_tools states n.net --memory 1").exit_code == 0);
  CHECK(folder.run("pn_tools states n.net --memory 1 --output n.aut").exit_code == 1);
}

TEST_CASE("info describes a model, --set changes it, and JSON can have names") {
  const test::scratch folder;
  folder.write("q.PNPRO", test::contents(test::source_dir / "examples/nets/queue.PNPRO"));
  CHECK_THAT(folder.run("pn_tools info q.PNPRO --set mu=7").out,
             mentions("kind: stochastic net\n") && mentions("parameter mu = 7\n") &&
                 mentions("transition serve: rate mu * #staff"));
  CHECK_THAT(folder.run("pn_tools info q.PNPRO --set mu=7 --json").out, mentions(R"("mu": 7)"));
  for (const char* bad : {"mu", "=3", "mu=1 --set mu=2", "nu=3"})
    CHECK(folder.run(std::string("pn_tools info q.PNPRO --set ") + bad).exit_code == 2);

  folder.write("n.pnml", "<pnml><net id='n'><place id='p1'><name><text>done</text></name></place>"
                         "<transition id='t1'><name><text>go</text></name></transition>"
                         "<arc source='t1' target='p1'/></net></pnml>");
  CHECK_THAT(folder.run("pn_check n.pnml 'EF done > 0' --witness --json --names").out,
             mentions(R"("witness": ["t1"])") && mentions(R"("names": {"t1": "go"})"));
  CHECK_THAT(folder.run("pn_slicer n.pnml done alg:yu --format none -json --names").out,
             mentions(R"("names": {"p1": "done", "t1": "go"})"));
  CHECK(folder.run("pn_prop n.pnml 'bounded,EF done > 2'").out ==
        "bounded: No\nEF done > 2: Yes\n");
}

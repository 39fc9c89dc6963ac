// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"

using test::mentions;

TEST_CASE("pn_reduce writes tasks that have the verdict of the original") {
  const test::scratch folder;
  folder.write(
      "n.net",
      "pl {a-1} (3) pl x (1) tr t {a-1} -> b tr u b -> {c d} tr v {c d}*2 -> {a-1} tr w x -> y");
  const auto report = folder.run(R"(pn_reduce n.net 'EF ("c d" = 2 AND "a-1" = 1)' --json)");
  CHECK_THAT(report.out, mentions(R"([{"id": "formula", "places": )") &&
                             mentions(R"("verdict": null, "rules": {")"));
  CHECK(test::listing(folder / "output/formula") ==
        std::vector<std::string>{"formula.xml", "map.json", "model.pnml"});
  CHECK(test::load(folder / "output/formula/model.pnml").net.find_place("x") == std::nullopt);
  CHECK_THAT(
      folder.run("pn_check output/formula/model.pnml --formulas output/formula/formula.xml").out,
      mentions("FORMULA formula TRUE"));

  CHECK(folder.run("pn_reduce n.net 'AG \"c d\" != 2' --format lola --output o").exit_code == 0);
  CHECK_THAT(test::contents(folder / "o/formula/formula.task"), mentions("c_d"));
  CHECK_THAT(folder.run("pn_check o/formula/model.lola \"$(cat o/formula/formula.task)\"").out,
             mentions("FORMULA formula FALSE"));
}

TEST_CASE("pn_reduce leaves a trivial task for a decided formula") {
  const test::scratch folder;
  folder.write("n.net", "pl p (2) tr t p -> q tr u q -> p");
  for (const auto& [asked, value] :
       {std::pair("'AG p + q = 2'", "TRUE"), std::pair("'MAX(p)'", "2")}) {
    CHECK_THAT(folder.run(std::string("pn_reduce n.net ") + asked).out,
               mentions(std::string("formula: ") + value));
    CHECK(test::load(folder / "output/formula/model.pnml").net.transition_count() == 0);
    CHECK_THAT(
        folder.run("pn_check output/formula/model.pnml --formulas output/formula/formula.xml").out,
        mentions(std::string("FORMULA formula ") + value));
  }
}

TEST_CASE("pn_reduce keeps to its folder, and spares its inputs") {
  const test::scratch folder;
  folder.write("n.net", "pl p (2) tr t p -> q");
  const std::string property = "<property><id>../up</id><formula><deadlock/></formula></property>";
  folder.write("set.xml", "<property-set>" + property + property + "</property-set>");
  CHECK(folder.run("pn_reduce n.net --formulas set.xml").exit_code == 0);
  CHECK(test::listing(folder / "output") == std::vector<std::string>{"_.._up", "_.._up_2"});
  folder.write("mine/formula/model.pnml", test::contents(folder / "output/_.._up/model.pnml"));
  CHECK_THAT(folder.run("pn_reduce mine/formula/model.pnml TRUE --output mine").err,
             mentions("is not overwritten"));
  for (const char* bad : {"", "'EF z > 0'", "TRUE --format apt", "--formulas set.xml --only x"})
    CHECK(folder.run(std::string("pn_reduce n.net ") + bad).exit_code == 2);
}

// SPDX-License-Identifier: BSL-1.0
#include "io/pnml_text.hpp"
#include "support/catch.hpp"

using test::mentions;
using names = std::vector<std::string>;

TEST_CASE("pn_tools converts through every format and back") {
  const test::scratch folder;
  folder.write("a.pnml", test::contents(test::example_file));
  const auto result = folder.run(
      "pn_tools convert a.pnml b.lola && pn_tools convert b.lola c.APT && pn_tools convert c.APT "
      "d.net && "
      "pn_tools convert d.net e --format pipe && pn_tools convert - - --format pnml < e");
  CHECK(result.err.empty());
  CHECK(test::identical(test::parse(result.out).net, test::load(test::example_file).net));
  CHECK(test::load(folder / "c.APT").format == pnslice::net_format::apt);
}

TEST_CASE("pn_tools refuses what it cannot write, and loses nothing") {
  const test::scratch folder;
  folder.write("in.net", "tr t p?-2 -> q\n");
  folder.write("old.lola", "precious");
  const auto fails = [&](const std::string& command, int code, const std::string& cause) {
    const auto result = folder.run(command);
    CHECK(result.exit_code == code);
    CHECK_THAT(result.err, mentions(cause));
  };
  fails("pn_tools convert in.net old.lola", 2, "cannot express the inhibitor arc");
  fails("pn_tools convert in.net ./in.net", 2, "is the input file");
  fails("pn_tools convert in.net out", 2, "give --format");
  fails("pn_tools convert in.net out.lolla", 2, "did you mean 'lola'?");
  fails("pn_tools convert in.net missing/out.pnml", 1, "cannot write");
  fails("pn_tools draw in.net out.pnml", 2, "not a format for pictures");
  fails("pn_tools draw in.net out.dot --algorithm yu", 2, "--criterion");
  fails("ulimit -f 1; pn_tools convert " + test::example_file.string() + " old.lola --format pipe",
        1, "cannot write");
  CHECK(test::contents(folder / "old.lola") == "precious");
  CHECK(test::listing(folder / "") == names{"in.net", "old.lola"});
}

TEST_CASE("pictures come from Graphviz, and names stay text in them") {
  const test::scratch folder;
  folder.write("in.net", R"(pl {<script>&amp;"\\N} (1) tr t {<script>&amp;"\\N} -> q tr u -> r)");
  CHECK_THAT(folder.run("pn_tools draw in.net - --format dot --criterion q --sdg").out,
             mentions(R"(n0 -> n1 [label="t")"));
  const auto svg =
      folder.run("pn_tools draw in.net - --format svg --criterion q --algorithm llorens");
  REQUIRE(svg.err.empty());
  CHECK_THAT(svg.out,
             mentions(R"(>&lt;script&gt;&amp;amp;&quot;\N</text>)") && !mentions("<script"));
  CHECK_THAT(svg.out, mentions("#ffd966") && mentions("#c4c4c4"));

  REQUIRE(folder
              .run("pn_slicer in.net q alg:yu && pn_slicer in.net q alg:llorens --format "
                   "lola,apt,net,dot,plain-ext,pipe,pnml")
              .exit_code == 0);
  CHECK(test::contents(folder / "output/in_slc_yu.pdf").starts_with("%PDF"));
  CHECK(test::listing(folder / "output") == names{"in_slc.apt", "in_slc.dot", "in_slc.lola",
                                                  "in_slc.net", "in_slc.plain-ext", "in_slc.pnml",
                                                  "in_slc.xml", "in_slc_yu.net", "in_slc_yu.pdf"});
}

TEST_CASE("without Graphviz, pn_slicer says so and writes the rest") {
  const test::scratch folder;
  folder.write("in.net", "pl p (1) tr t p -> q");
  const std::string slicer = "PATH=" PNSLICE_BUILD_DIR "/bin pn_slicer in.net q ";
  const auto unasked = folder.run(slicer + "--output a");
  CHECK(unasked.exit_code == 0);
  CHECK_THAT(unasked.err, mentions("Graphviz is not installed"));
  CHECK(test::listing(folder / "a").size() == 5);
  CHECK(folder.run(slicer + "alg:yu --format svg,lola --output b").exit_code == 1);
  CHECK(test::listing(folder / "b") == names{"in_slc_yu.lola"});
}

TEST_CASE("huge input is refused within 2 GiB", "[large]") {
  const test::scratch folder;
  for (const char* flood : {"yes '<a/>' | tr -d '\\n'", "yes ' '", "echo 'tr t'; yes p",
                            "echo '.type PN .places'; seq 99999999"}) {
    const std::string opening = flood[0] == 'y' ? "echo '<pnml>'; " : "";
    const auto result = folder.run("(" + opening + flood + ") | head -c " +
                                   (flood[5] == ' ' ? "300000000" : "200000000") +
                                   " | (ulimit -v 2097152; pn_tools convert - out.pnml)");
    CHECK(result.exit_code == 2);
    CHECK_THAT(result.err, mentions("too large"));
  }
}

// SPDX-License-Identifier: BSL-1.0
#include "io/pnml_text.hpp"
#include "support/catch.hpp"

using test::mentions;
using names = std::vector<std::string>;

namespace {

struct with_example : test::scratch {
  with_example() { write("nets/example.pnml", test::contents(test::example_file)); }
};

} // namespace

TEST_CASE("pn_slicer runs the five algorithms and prints PN-Suite's lines") {
  const with_example folder;
  const auto result = folder.run("pn_slicer nets/example.pnml P6,P9 --format pnml");
  CHECK(result.exit_code == 0);
  CHECK(result.err.empty());
  CHECK_THAT(result.out,
             mentions("    It has 6 of 11 places and 4 of 11 transitions, and keeps no verdict") &&
                 mentions("    Written to nets/output/pn_example_1.pnml\n"));
  CHECK(folder.run("pn_slicer nets/example.pnml P6,P9 --format none | grep -v '^    '").out ==
        "Petri net named pn_example successfully read.\n\n"
        "Slicing criterion: [P6, P9]\n\n"
        "1.- Llorens et al.'s slicer (precise) -> Reduction: 54.55 %\n"
        "2.- Llorens et al.'s slicer -> Reduction: 9.09 %\n"
        "3.- Rakow's slicer CTL -> Reduction: 0.00 %\n"
        "4.- Yu et al.'s slicer -> Reduction: 13.64 %\n"
        "5.- Rakow's slicer safety -> Reduction: 4.55 %\n");
  CHECK(test::listing(folder / "nets/output") == names{"pn_example_1.pnml", "pn_example_2.pnml",
                                                       "pn_example_3.pnml", "pn_example_4.pnml",
                                                       "pn_example_5.pnml"});
  CHECK(test::describe(test::load(folder / "nets/output/pn_example_1.pnml").net) ==
        "P3=1 P4 P5=1 P6 P7 P9; T2: P4 P5 -> P6; T3: P6 -> P5 P7; T5: P3 -> P4; T6: P5 P7 -> P9");
}

TEST_CASE("pn_slicer reports one algorithm in JSON") {
  const with_example folder;
  std::string out =
      folder.run("pn_slicer nets/example.pnml P9,P6 alg:llorens_prec -json --format pnml").out;
  const std::size_t time = out.find("\"time_us\": ") + 11;
  out.replace(time, out.find_first_not_of("0123456789.", time) - time, "T");
  CHECK(
      out ==
      R"({"slicing_criterion": [{"place": "P9"}, {"place": "P6"}], "preserved_properties": [], )"
      R"("warnings_parsing_slicing_criterion": "", "warnings_parsing_properties": "", "petri_net": )"
      R"({"name": "pn_example", "file": "nets/example.pnml", "places": 11, "transitions": 11, "tokens": 6}, )"
      R"("slices": [{"algorithm": "llorens_prec", "reduction": "54.55", )"
      R"("output_file": "output/pn_example_slc_prec.pnml", "output_files": ["output/pn_example_slc_prec.pnml"], )"
      R"("places": ["P3", "P4", "P5", "P6", "P7", "P9"], "transitions": ["T2", "T3", "T5", "T6"], )"
      R"("time_us": T, "optimal": true}], "left_out": []})"
      "\n");
}

TEST_CASE("pn_slicer shows sequences and explanations") {
  const with_example folder;
  const auto out = [&](const std::string& arguments) {
    return folder.run("pn_slicer nets/example.pnml --format pnml " + arguments).out;
  };
  CHECK_THAT(out("P6 alg:llorens_minimal -json"),
             mentions(R"("sequence": ["T0", "T2"])") || mentions(R"("sequence": ["T5", "T2"])"));
  CHECK_THAT(out("P6 --sequence T9,T5,T10,T2"),
             mentions("Reduction: 72.73 %\nSequence: [T5, T2]\n"));
  CHECK(test::listing(folder / "nets/output") ==
        names{"pn_example_slc_prec.pnml", "pn_example_slc_trs.pnml"});
  CHECK_THAT(out("P6 alg:llorens_maximal --why T5"),
             mentions("    T5 puts tokens on P4\n    P4 is an input of T2\n"
                      "    T2 puts tokens on P6\n    P6 is in the criterion\n"));
  CHECK_THAT(out("P6 --why T4"),
             mentions("    T4 is not in this slice.\n") && mentions("    T4 takes tokens from"));
  CHECK_THAT(
      out("P6 alg:rakow_ctl --why T3 -json"),
      mentions(
          R"("why": [{"node": "T3", "relation": "lowers"}, {"node": "P6", "relation": "in_criterion"}])"));

  folder.write("endless.pnml", test::format(test::make_net(
                                   "a=1; ab: a -> b pile; ba: b -> a; goal: a b pile -> q")));
  CHECK_THAT(
      folder.run("pn_slicer endless.pnml q alg:llorens_minimal --memory 1 -json").out,
      mentions(
          R"("slices": [], "left_out": [{"algorithm": "llorens_minimal", "status": "unknown")"));
}

TEST_CASE("pn_slicer keeps PIPE's dialect, reads stdin, and can write nothing") {
  const with_example folder;
  REQUIRE(folder.run("pn_slicer - P6 alg:rakow_ctl --format pipe --output a < nets/example.pnml")
              .exit_code == 0);
  REQUIRE(folder.run("pn_slicer a/pn_example_slc_rakow_ctl.pnml P6 alg:yu --output b").exit_code ==
          0);
  CHECK(test::load(folder / "b/pn_example_slc_yu.pnml").format == pnslice::net_format::pipe);
  CHECK_THAT(folder.run("pn_slicer --format none nets/example.pnml P6 --json").out,
             mentions(R"("output_file": null)"));
  CHECK(test::listing(folder / "nets") == names{"example.pnml"});
}

TEST_CASE("pn_slicer exits with 2 and one message on bad input") {
  const with_example folder;
  folder.write("broken.pnml", test::pnml("<place/>"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "NET is required"},
      {"nets/example.pnml P66", "unknown place 'P66'; did you mean 'P6'?"},
      {"nets/example.pnml P6 alg:yuu", "did you mean 'yu'?"},
      {"nets/example.pnml P6 --format pmnl", "did you mean 'pnml'?"},
      {"nets/example.pnml P6 --timeout -1", "--timeout"},
      {"nets/example.pnml P6 --sequence T5,T5",
       "step 2 of the sequence, 'T5', cannot fire: place 'P3'"},
      {"nets/example.pnml P6 --why T55", "did you mean 'T5'?"},
      {"missing.pnml P6", "missing.pnml: cannot open"},
      {"broken.pnml p", "broken.pnml:2:1: this place has no id"},
  };
  for (const auto& [arguments, message] : cases) {
    const auto result = folder.run("pn_slicer " + arguments);
    CHECK(result.exit_code == 2);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, mentions(message));
    CHECK(std::ranges::count(result.err, '\n') == 1);
  }
  CHECK(test::listing(folder / "nets") == names{"example.pnml"});
  CHECK_THAT(folder.run("pn_slicer --help").out, mentions("Examples:"));
  CHECK_THAT(folder.run("pn_slicer --version").out, mentions("pn_slicer 0."));
}

TEST_CASE("pn_slicer stays in its folder and off its input") {
  const with_example folder;
  folder.write("climber.pnml", "<pnml><net id='../../x\"y'><place id='p'/></net></pnml>");
  CHECK_THAT(folder.run("pn_slicer climber.pnml p alg:yu --format pnml -json").out,
             mentions(R"("name": "../../x\"y")"));
  CHECK(test::listing(folder / "output") == names{"_.._.._x_y_slc_yu.pnml"});

  folder.write("pn_example_3.pnml", test::contents(test::example_file));
  CHECK(folder.run("pn_slicer pn_example_3.pnml P6 --output .").exit_code == 2);
  CHECK(test::contents(folder / "pn_example_3.pnml") == test::contents(test::example_file));

  std::filesystem::create_symlink(folder / "climber.pnml", folder / "output/pn_example_slc.pnml");
  CHECK(folder.run("pn_slicer nets/example.pnml P6 alg:llorens --output output").exit_code == 1);
  CHECK(test::load(folder / "climber.pnml").net.place_count() == 1);
}

TEST_CASE("pn_slicer exits with 1 and leaves no partial file when it cannot write") {
  const with_example folder;
  const auto full = folder.run(
      "ulimit -f 1; pn_slicer nets/example.pnml P6 alg:rakow_ctl --format pnml --output out");
  CHECK(full.exit_code == 1);
  CHECK_THAT(full.err, mentions("cannot write"));
  CHECK(test::listing(folder / "out").empty());
  CHECK(folder.run("pn_slicer nets/example.pnml P6 --output nets/example.pnml/out").exit_code == 1);
  CHECK(folder.run("pn_slicer nets/example.pnml P6 --format none >&-").exit_code == 1);
}

// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/model.hpp"

using test::mentions;

namespace {

/// Answers are separated by semicolons.
test::run_result answer_menus(const test::scratch& folder, std::string answers,
                              const std::string& net = "n.pnml") {
  std::ranges::replace(answers, ';', '\n');
  folder.write("answers", answers);
  folder.write("n.pnml", test::contents(test::example_file));
  return folder.run("cat answers | pn_tools " + net);
}

} // namespace

TEST_CASE("each slicer of the menu writes what pn_slicer writes") {
  for (const auto& [entry, algorithm] : {std::pair("3", "llorens_maximal"),
                                         {"4", "llorens_minimal"},
                                         {"6", "yu"},
                                         {"7", "rakow_ctl"},
                                         {"8", "rakow_safety"},
                                         {"9", "llorens_prec"},
                                         {"10", "llorens"}}) {
    const test::scratch folder;
    const auto done = answer_menus(folder, std::string(entry) + ";8, 11;3;");
    CHECK(done.exit_code == 0);
    CHECK_THAT(done.out, mentions("Petri net pn_example successfully read.\n") &&
                             mentions("2 .- P1\n3 .- P10\n4 .- P2\n") &&
                             mentions("Slicing criterion: [P6, P9]\n"));
    CHECK(folder
              .run(std::string("pn_slicer n.pnml P6,P9 --format same --output other alg:") +
                   algorithm + " && diff -r output other")
              .exit_code == 0);
  }
}

TEST_CASE("the menu slices for a firing sequence, typed or picked, once it is valid") {
  for (const char* sequence : {"1;T2;1;T9,T5,T2", "2;11 7 4"}) {
    const test::scratch folder;
    const auto done = answer_menus(folder, std::string("5;8;") + sequence + ";4");
    CHECK_THAT(done.out, mentions("Slicing criterion execution: [T9, T5, T2]\n"));
    CHECK((done.out.find("The execution is not valid.") != std::string::npos) ==
          (sequence[0] == '1'));
    CHECK(test::load(folder / "output/pn_example_slc_trs.lola").net.transition_count() == 2);
  }
}

TEST_CASE("a run by hand redraws the net, with what is enabled in red") {
  const test::scratch folder;
  folder.write("m.net", "net m pl p (1) tr t p -> q tr u q -> r");
  const auto done = answer_menus(folder, "1;0;1;f;2;", "m.net");
  CHECK_THAT(done.out, mentions("How do you want to run the PN? ") && mentions("Execution:\nt\n") &&
                           !mentions("not any fireable"));
  CHECK(test::contents(folder / "output/m_run.pdf").starts_with("%PDF"));
  CHECK_THAT(test::contents(folder / "output/m_run.dot"),
             mentions(R"(tooltip="u", color="#8b0000", fillcolor="red")") &&
                 !mentions(R"(tooltip="t", color="#8b0000")"));

  CHECK_THAT(
      answer_menus(folder, "1;5;3;", "m.net").out,
      mentions("Selected transition: u\nThere is not any fireable transition.\nExecution:\nt,u\n"));
  CHECK(test::describe(test::load(folder / "output/m_run.pnml").net) ==
        "p q r=1; t: p -> q; u: q -> r");
  CHECK_THAT(answer_menus(folder, "1;1;", "m.net").out,
             mentions("The steps are used up.\nExecution:\nt\n"));
}

TEST_CASE("the menus repeat a question after a bad answer, and end with the input") {
  const test::scratch folder;
  for (const char* answers : {"", "0;11;x;;", "1;-1;", "1;0;99;", "3;1,99;", "5;1;1;", "2;6;"}) {
    CAPTURE(answers);
    CHECK(answer_menus(folder, answers).exit_code == 0);
  }
  CHECK(answer_menus(folder, "0;2\r;7;6;svg").exit_code == 0);
  CHECK_THAT(test::contents(folder / "output/pn_example.svg"), mentions("<svg"));

  folder.write("i.net", "net i tr t p?-1 -> q");
  CHECK(answer_menus(folder, "2;4;", "i.net").exit_code == 2);
  CHECK(answer_menus(folder, "2;4;3;", "i.net").exit_code == 0);
  CHECK(answer_menus(folder, "2;3;", "-").exit_code == 2);
}

TEST_CASE("pn_tools run repeats by seed, and tells a deadlock from running out of steps") {
  const test::scratch folder;
  folder.write("n.net", "pl p (2) tr t p -> q");
  folder.write("loop.net", "pl p (1) tr a p -> p tr b p -> p");
  const auto out = [&](const std::string& arguments) {
    return folder.run("pn_tools run " + arguments).out;
  };
  CHECK(out("n.net --steps 2") ==
        "Execution:\nt,t\nMarking: q=2\nEnd: deadlock; no transition is enabled\n");
  CHECK(out("n.net --sequence t --json") ==
        R"({"sequence": ["t"], "marking": {"p": 1, "q": 1}, "end": "steps"})"
        "\n");
  CHECK(out("loop.net --seed 7") == out("loop.net --seed 7"));
  CHECK(out("loop.net --seed 7") != out("loop.net --seed 8"));
  CHECK_THAT(out("loop.net --steps 99999999999 --timeout 0.01"), mentions("End: a limit"));
  for (const char* bad : {"n.net --sequence t,t,t", "n.net --sequence z", "n.net --steps -1"})
    CHECK(folder.run(std::string("pn_tools run ") + bad).exit_code == 2);
}

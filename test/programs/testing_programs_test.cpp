// SPDX-License-Identifier: BSL-1.0
// pn_check as a test runner, and pn_tools verify.
#include "support/catch.hpp"
#include "support/files.hpp"

using test::mentions;

namespace {

struct with_lock : test::scratch {
  with_lock() {
    write("n.net",
          "pl lock (1) pl s (1) tr in lock -> inside tr out inside -> lock tr tick s -> s log");
    write("p.txt",
          "mutex: AG inside <= 1 expect true\nused: EF inside expect true\nback: AG EF lock\n");
  }
};

} // namespace

TEST_CASE("the exit code says whether the answers are the expected ones") {
  const with_lock folder;
  const auto code_for = [&](const std::string& lines) {
    folder.write("q.txt", lines);
    return folder.run("pn_check n.net --formulas q.txt --junit j.xml").exit_code;
  };
  const std::string unsupported = "odd: AG (F inside AND EF lock)";
  CHECK(code_for("a: MAX(log) expect +inf\nb: MAX(lock) expect 0..3\nc: EF lock > 1\n" +
                 unsupported) == 0);
  CHECK_THAT(test::contents(folder / "j.xml"),
             mentions(R"(tests="4" failures="0" errors="0" skipped="1")"));
  CHECK(code_for(unsupported + " expect true") == 4);
  CHECK(code_for(unsupported + " expect true\nm: MAX(log) expect 7") == 3);
  CHECK_THAT(test::contents(folder / "j.xml"),
             mentions(R"(<failure message="expected 7, but it is +inf">)"));
  CHECK(code_for("a: EF nothing\nb: EF lock > 1 expect true") == 2);
  CHECK_THAT(folder.run("pn_check n.net --formulas q.txt").out, mentions("FAILED b expected TRUE"));
  CHECK_THAT(
      folder.run("pn_check n.net --formulas q.txt --only b --json").out,
      mentions(
          R"x("formula": "E F (lock > 1)", "expected": true, "as_expected": false, "version": ")x"));
  CHECK(folder.run("pn_check n.net 'EF nothing' --junit j.xml").exit_code == 2);
  CHECK_THAT(test::contents(folder / "j.xml"), mentions(R"(errors="1")") && mentions("'nothing'"));
  CHECK_THAT(folder.run("pn_check n.net").err, mentions("holds no query"));
}

TEST_CASE("evidence is verified, and reused after an edit") {
  const with_lock folder;
  const std::string check = "pn_check n.net --formulas p.txt --evidence e.json --reuse e.json";
  REQUIRE(folder.run(check).exit_code == 0);
  const auto verified = folder.run("pn_tools verify n.net e.json --smt smt");
  CHECK(verified.out == "mutex VALID\nused VALID\nback NONE\n");
  CHECK(verified.exit_code == 0);
  CHECK(test::listing(folder / "smt") == std::vector<std::string>{"mutex.smt2", "used.smt2"});
  CHECK(folder.run(check + " --only used --witness").out ==
        "FORMULA used TRUE TECHNIQUES EVIDENCE\nWITNESS used in\n");

  folder.write("other.txt", "mutex: AG inside <= 0\nnew: EF log\nnever: EF inside expect false");
  CHECK(folder.run("pn_tools verify n.net e.json --formulas other.txt").out ==
        "mutex INVALID\nnew NONE\nnever INVALID\n");

  REQUIRE(folder.run("sed -i 's/-> s log/-> lock/' n.net").exit_code == 0);
  CHECK(folder.run("pn_tools verify n.net e.json").exit_code == 3);
  const auto again = folder.run(check);
  CHECK(again.exit_code == 3);
  CHECK_THAT(again.out,
             mentions("FORMULA used TRUE TECHNIQUES EVIDENCE\n") &&
                 mentions("FLIPPED mutex from TRUE\nEDIT mutex + arc tick -> lock: weight 1\n"));
  CHECK(folder.run("pn_tools verify n.net e.json").exit_code == 0);
}

TEST_CASE("neither evidence nor a report replaces an input") {
  const with_lock folder;
  const std::string before = test::contents(folder / "p.txt") + test::contents(folder / "n.net");
  for (const std::string flags : {"--evidence n.net", "--junit ./p.txt", "--evidence x --junit x",
                                  "--reuse none.json", "--reuse p.txt", "--evidence -"})
    CHECK(folder.run("pn_check n.net --formulas p.txt " + flags).exit_code == 2);
  for (const std::string flag : {"--evidence", "--junit"})
    CHECK_THAT(folder.run("pn_check n.net TRUE " + flag + " p.txt").err, mentions("not replaced"));
  CHECK(test::contents(folder / "p.txt") + test::contents(folder / "n.net") == before);
}

TEST_CASE("a new transition that ends a deadlock is named") {
  const test::scratch folder;
  folder.write("e.json", "");
  const std::string check = "pn_check n.net 'EF DEADLOCK' --evidence e.json --reuse e.json";
  folder.write("n.net", "pl p (1) tr t p -> q");
  REQUIRE(folder.run(check).exit_code == 0);
  folder.write("n.net", "pl p (1) tr t p -> q tr back q -> p");
  CHECK_THAT(folder.run(check).out, mentions("EDIT formula + transition back\n"));
}

TEST_CASE("an examination has evidence where it is a formula") {
  const with_lock folder;
  for (const std::string name :
       {"ReachabilityDeadlock", "OneSafe", "QuasiLiveness", "StableMarking"})
    CHECK(folder
              .run("pn_check n.net --evidence e.json --examination " + name +
                   " >/dev/null && pn_tools verify n.net e.json")
              .out == name + " VALID\n");
  CHECK(folder.run("pn_check n.net --evidence e.json --examination StateSpace").exit_code == 2);
}

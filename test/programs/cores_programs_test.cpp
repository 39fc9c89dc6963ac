// SPDX-License-Identifier: BSL-1.0
// pn_slicer with formulas and patterns.
#include "support/catch.hpp"
#include "support/files.hpp"

using test::mentions;

namespace {
constexpr std::string_view commented_net = R"(net n
# the lock
pl lock (1)
pl in_a
pl in_b
tr enter_a lock -> in_a
tr leave_a in_a -> lock log
tr enter_b lock -> in_b
tr leave_b in_b -> lock log
tr file log -> filed
)";
}

TEST_CASE("a core is the user's own file, and has the verdict") {
  const test::scratch folder;
  folder.write("models/n.net", commented_net);
  const auto made = folder.run("pn_slicer models/n.net 'AG in_a + in_b <= 1' --format same,dot");
  CHECK(made.err.empty());
  CHECK_THAT(made.out, mentions("Verdict: TRUE\nCore: 3 of 5 places and 4 of 5 transitions") &&
                           mentions("Written to models/output/n_core.net, "));
  CHECK_THAT(test::contents(folder / "models/output/n_core.net"),
             mentions("# the lock") && !mentions("log"));
  CHECK_THAT(folder.run("pn_check models/output/n_core.net 'AG in_a + in_b <= 1'").out,
             mentions("TRUE"));
}

TEST_CASE("each formula of a file gets a core of its own") {
  const test::scratch folder;
  folder.write("n.net", commented_net);
  folder.write("f.task", "EF filed > 0 : MAX(lock) : G F in_a = 1");
  const auto all = folder.run("pn_slicer n.net --formulas f.task --format same -json");
  CHECK_THAT(all.out, mentions(R"("verdict": true, "core": "run")") &&
                          mentions(R"("verdict": 1, "core": "both")") &&
                          mentions(R"("cycle": [")"));
  CHECK(test::listing(folder / "output").size() == 3);
  CHECK_THAT(folder.run("pn_slicer n.net --formulas f.task --stdout").err, mentions("--only"));
}

TEST_CASE("a second argument is a criterion if it can be, and errors fit what it looks like") {
  const test::scratch folder;
  folder.write("n.net", "pl DEADLOCK (1) tr t DEADLOCK -> p");
  CHECK_THAT(folder.run("pn_slicer n.net DEADLOCK --format none").out,
             mentions("Slicing criterion: [DEADLOCK]"));
  CHECK_THAT(folder.run("pn_slicer n.net 'EF q > 0'").err,
             mentions("formula:1:4: unknown place 'q'"));
  CHECK_THAT(folder.run("pn_slicer n.net p,q").err, mentions("'q'"));
  CHECK(folder.run("pn_slicer n.net 'EF p > 0' alg:yu").exit_code == 2);
}

TEST_CASE("a pattern stands for the places that fit, or else the transitions") {
  const test::scratch folder;
  folder.write("n.net", std::string(commented_net) + "pl {x*}\npl xy\n");
  const auto criterion = [&](const std::string& text) {
    const auto made = folder.run("pn_slicer n.net '" + text + "' alg:yu --format none");
    return made.out + made.err;
  };
  CHECK_THAT(criterion("in_*"), mentions("[in_a, in_b]"));
  CHECK_THAT(criterion("*_a"), mentions("[in_a]"));
  CHECK_THAT(criterion("enter*,lock"), mentions("[enter_a, enter_b, lock]"));
  CHECK_THAT(criterion("x*"), mentions("[x*]"));
  CHECK_THAT(criterion("out_*"), mentions("fits the pattern 'out_*'"));
}

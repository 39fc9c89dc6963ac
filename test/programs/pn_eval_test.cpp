// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/model.hpp"

using test::mentions;

namespace {

void write_nets_to_evaluate(const test::scratch& folder) {
  folder.write("nets/example.pnml", test::contents(test::example_file));
  folder.write("nets/bad.net", "pl p\ntr t p*x -> q");
  folder.write("nets/formulas.xml", "<property-set/>");
  for (unsigned seed = 0; seed < 3; ++seed) {
    test::dice roll(seed);
    folder.write(
        "nets/more/" + std::to_string(seed) + ".net",
        test::format(test::to_net(test::random_machines(roll)), pnslice::net_format::tina));
  }
}

/// The CSV, the summary and the chart of an evaluation, without times.
std::string timeless_report(const test::scratch& folder, const std::string& name) {
  return folder
      .run(
          "cd " + name +
          R"( && sed -E 's/,[0-9]+\.[0-9],/,,/' results.csv && grep -v 'Mean time' summary.md && cat chart.svg)")
      .out;
}

} // namespace

TEST_CASE("pn_eval gives the published example's figures, and carries on past what is bad") {
  const test::scratch folder;
  write_nets_to_evaluate(folder);
  folder.write("criteria.tsv", "net\tcriterion\r\nexample\tP6,P9\r\nbad\tp\r\nexample\tP66\r\n");
  const auto done = folder.run("pn_eval nets --criteria criteria.tsv --algorithms "
                               "llorens_prec,rakow_ctl --properties num_places,plain");
  CHECK(done.exit_code == 0);
  CHECK_THAT(done.err, mentions("bad.net:2:8") && mentions("P66"));
  CHECK_THAT(done.out, mentions("| Mean share of nodes left | 0.455 | 1.000 |") &&
                           mentions("| Sliced / unknown / error | 1 / 0 / 2 |") &&
                           mentions("| `num_places` | 0 / 1 / 0 | 1 / 0 / 0 |"));
  CHECK(test::contents(folder / "evaluation/summary.md") == done.out);
  CHECK_THAT(timeless_report(folder, "evaluation"),
             mentions("example.pnml,\"P6,P9\",llorens_prec,sliced,0.454545,0.545455,0.363636,0."
                      "392857,0.333333,,,changed,preserved\n") &&
                 mentions(">rakow_ctl</text>"));
  for (const char* bad : {"", "none", "nets --algorithms yuu", "nets --shard 3/2",
                          "nets --criteria nets/bad.net", "nets", "merge nets"})
    CHECK(folder.run(std::string("pn_eval ") + bad).exit_code == 2);
}

TEST_CASE("merged shards, and a run that was cut off and resumed, equal a single run") {
  const test::scratch folder;
  write_nets_to_evaluate(folder);
  const std::string command =
      "pn_eval nets --count 3 --timeout 600 --properties pure,num_arcs,traps,plain ";
  REQUIRE(folder.run(command + "--output whole --jobs 1").exit_code == 0);
  const std::string expected = timeless_report(folder, "whole");
  CHECK_THAT(expected, mentions("| 12 / 0 / 3 |"));

  REQUIRE(folder
              .run(command + "--output a --shard 1/4 && " + command + "--output a --shard 2/4 && " +
                   command + "--output b --shard 3/4")
              .exit_code == 0);
  CHECK_THAT(folder.run("pn_eval merge a b").err, mentions("a shard is missing"));
  REQUIRE(folder.run(command + "--output b --shard 4/4 && pn_eval merge a b --output merged")
              .exit_code == 0);
  CHECK(timeless_report(folder, "merged") == expected);

  const std::string journal = test::contents(folder / "whole/shard-1-of-1.journal");
  const std::string start = journal.substr(0, journal.size() / 2);
  folder.write("cut/shard-1-of-1.journal", start);
  CHECK_THAT(folder.run(command + "--output cut --jobs 3").err, mentions("Going on from"));
  CHECK(timeless_report(folder, "cut") == expected);
  CHECK(test::contents(folder / "cut/shard-1-of-1.journal")
            .starts_with(start.substr(0, start.size() / 2)));

  folder.write("nets/more/0.net", "pl changed");
  CHECK_THAT(folder.run(command + "--output cut").err, mentions("other nets or other options"));
}

TEST_CASE("the journals of the first release are merged, and resumed") {
  const test::fs::path written = test::source_dir / "test/compatibility/stored/journal-1";
  const test::scratch folder;
  for (const char* name : {"nets/fork.net", "run/shard-1-of-2.journal", "run/shard-2-of-2.journal"})
    folder.write(name, test::contents(written / name));
  CHECK(folder
            .run("pn_eval nets --count 2 --properties safe,plain --algorithms yu,rakow_ctl --shard "
                 "1/2 --output run")
            .exit_code == 0);
  CHECK(folder.run("pn_eval merge run").exit_code == 0);
  // The times are equal too, so nothing was computed again.
  CHECK(test::contents(folder / "run/results.csv") == test::contents(written / "results.csv"));
}

TEST_CASE("pn_eval counts the states that each technique saves") {
  const test::scratch folder;
  folder.write("i/model.pnml", test::format(test::make_net("x=3 y p=3 q; u: x -> y; t: p -> q")));
  folder.write("i/ReachabilityFireability.xml", "<property-set/>");
  folder.write(
      "i/ReachabilityCardinality.xml",
      "<property-set><property><id>a</"
      "id><formula><exists-path><finally><integer-le><integer-constant>4</integer-constant>"
      "<tokens-count><place>q</place></tokens-count></integer-le></finally></exists-path></"
      "formula></property></property-set>");
  CHECK_THAT(folder.run("pn_eval savings i --timeout 600").out,
             mentions("| None | 1 | 16 |") && mentions("| Slicing | 1 | 4 |") &&
                 mentions("| Reduction | 1 | 0 |"));
}

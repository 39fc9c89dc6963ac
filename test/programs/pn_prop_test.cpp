// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/fake_tools.hpp"

using test::mentions;

TEST_CASE("pn_prop prints APT's lines, and omits what APT omits") {
  const test::scratch folder;
  folder.write("n.net", "pl p (2) tr t p -> p q*2");
  CHECK(folder.run("pn_prop n.net").out ==
        "num_places: 2\nnum_transitions: 1\nnum_labels: 1\nnum_arcs: 3\nnum_tokens: 2\nplain: "
        "No\npure: No\n"
        "nonpure_only_simple_side_conditions: Yes\noutput_nonbranching: Yes\nk-marking: 2\nsafe: "
        "No\nbounded: No\n"
        "isolated_elements: No\nstrongly_connected: No\nweakly_connected: Yes\nsimply_live: "
        "Yes\nhomogeneous: Yes\nasymmetric_choice: Yes\n");
  CHECK(folder.run("pn_prop n.net 'traps,bounded,lola:EF q>3' --witness").out ==
        "minimal_traps: {{p}, {q}}\nbounded: No\n  witness: q after t\nlola:EF q>3: Yes\n  "
        "witness: after t,t\n");
  CHECK(folder.run("pn_prop n.net siphons,k-marking,safe --json").out ==
        R"({"siphons": [["p"]], "k-marking": 2, "safe": false})"
        "\n");
  folder.write("big.net", "pl p (1G) tr t p*2 -> q tr u q -> p*2");
  CHECK(folder.run("pn_prop big.net bcf,backwards_persistent --memory 1").out ==
        "bcf: Yes\nbackwards_persistent: unknown\n");
  CHECK_THAT(folder.run("pn_prop n.net sfae").err, mentions("did you mean 'safe'?"));
  CHECK_THAT(folder.run("pn_prop n.net other.pnml").err, mentions("other.pnml: cannot open"));
}

TEST_CASE("pn_prop counts a place's colours together, whatever else it is asked") {
  const test::scratch folder;
  folder.write("ring.pnml", test::contents(test::source_dir / "examples/nets/ring.pnml"));
  CHECK_THAT(folder.run("pn_prop ring.pnml").out, mentions("\nsafe: No\n"));
  folder.write("one.net", "pl p (1)");
  CHECK(folder.run("pn_prop ring.pnml one.net safe").out == "false\n");
}

TEST_CASE("pn_prop shows where a workflow sticks, and says in JSON why a net is none") {
  const test::scratch folder;
  folder.write("order.net", "pl new (1) tr take new -> open tr cancel open -> closed "
                            "tr check open -> checked tr pack checked -> packed "
                            "tr bill checked -> billed tr ship packed billed -> closed");
  CHECK(folder.run("pn_prop order.net sound --witness").out ==
        "sound: No\n  witness: option to complete fails: packed after take,check,pack\n"
        "  stranded: packed=1\n  ship waits for billed\n");
  CHECK_THAT(folder.run("pn_prop order.net sound --witness --json").out,
             mentions(R"("stranded": {"packed": 1}, "waiting": {"ship": ["billed"]})"));
  folder.write("loop.net",
               "pl new (1) tr take new -> a tr spin a -> b tr back b -> a tr end a b -> closed");
  CHECK_THAT(folder.run("pn_prop loop.net sound --witness").out,
             mentions("after take\n  stranded: a=1\n  end waits for b\n") && !mentions("spin"));
  folder.write("ring.net", "pl p (1) tr t p -> p");
  CHECK_THAT(folder.run("pn_prop ring.net sound --json").out, mentions("no source place"));
}

TEST_CASE("pn_prop compares two nets") {
  const test::scratch folder;
  folder.write("ring.net", "pl p (1) tr t p -> q tr u q -> p");
  folder.write("line.net", "pl p (1) tr t p -> r");
  folder.write("big.net", "pl p (1G) tr t p*2 -> q tr u q -> p*2");
  const auto out = [&](const std::string& arguments) {
    return folder.run("pn_prop " + arguments).out;
  };
  CHECK(out("ring.net ring.net") == "Preserved properties:\nAll\n\nChanged properties:\nNone\n");
  CHECK_THAT(out("ring.net line.net"),
             mentions("\n\nChanged properties:\nnum_transitions, num_labels, num_arcs, "
                      "strongly_connected, strongly_live, weakly_live, reversible\n"));
  CHECK_THAT(out("big.net big.net --memory 1"),
             mentions("Changed properties:\nNone\n\nUnknown properties:\n") && mentions("bcf"));
  CHECK(out("ring.net line.net safe,pure") == "true\n");
  CHECK(out("ring.net line.net 'lola:EF DEADLOCK'") == "false\n");
  CHECK(out("line.net ring.net 'safe,lola:EF q>0'") == "unknown\n");
  CHECK(out("ring.net line.net safe,reversible --json") ==
        R"({"result": false, "preserved": ["safe"], "changed": ["reversible"], "unknown": []})"
        "\n");
}

TEST_CASE("pn_slicer keeps the slices that preserve the properties, and says why not the others") {
  const test::scratch folder;
  folder.write("n.pnml", test::contents(test::example_file));
  const auto all =
      folder.run("PATH=" PNSLICE_BUILD_DIR
                 "/bin pn_slicer n.pnml P6,P9 'conflict_free,lola:EF DEADLOCK' --format none");
  CHECK_THAT(all.out, mentions("5.- Rakow's slicer safety") && !mentions("Left out"));
  const auto some = folder.run("pn_slicer n.pnml P6,P9 'num_places,lola:EF P10>0' --format pnml");
  CHECK_THAT(some.out,
             mentions("1.- Llorens et al.'s slicer -> Reduction: 9.09 %\n") &&
                 mentions("Left out: Llorens et al.'s slicer (precise): num_places changes from 11 "
                          "to 6; lola:EF P10>0 is unknown: "
                          "the formula is about place 'P10', which one of the nets lacks.\n"));
  CHECK(test::listing(folder / "output").size() == 4);
  CHECK_THAT(folder.run("pn_slicer n.pnml P6,P9 num_places -json --format none").out,
             mentions(R"("preserved_properties": [{"property": "num_places"}])") &&
                 mentions(R"("left_out": [{"algorithm": "llorens_prec", "status": "changed")"));
  CHECK(folder.run("pn_slicer n.pnml P6,P9 conflictfree").exit_code == 2);
}

TEST_CASE("the programs find, cross-check and interrupt an external checker") {
  const test::scratch folder;
  folder.write("n.net", "pl p (1) tr t p -> q");
  const auto missing = folder.run("pn_check n.net 'EF q>0' --checker lola --lola ./none");
  CHECK(missing.exit_code == 2);
  CHECK_THAT(missing.err, mentions("LoLA is not installed"));

  const std::string liar =
      "PNSLICE_LOLA=" +
      fake_tool(folder, R"(echo '{"analysis": {"result": false}}' > result.json)");
  CHECK_THAT(folder.run(liar + " pn_check n.net 'F q>0' --checker lola").err,
             mentions("LTL engine"));
  const auto disputed =
      folder.run(liar + " pn_prop n.net safe --checker builtin,lola --cross-check");
  CHECK(disputed.out == "safe: unknown\n");
  CHECK_THAT(disputed.err, mentions("builtin says true, but lola says false"));

  const std::string interrupter = fake_tool(folder, "kill -TERM $PPID; sleep 60");
  CHECK(
      folder
          .run("mkdir tmp; TMPDIR=tmp pn_check n.net 'EF q>0' --no-reduce --checker lola --lola " +
               interrupter + "; exit $?")
          .exit_code == 128 + 15);
  CHECK(test::listing(folder / "tmp").empty());
}

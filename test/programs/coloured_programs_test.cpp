// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"

using test::mentions;

namespace {

struct with_ring : test::scratch {
  with_ring() { write("ring.pnml", test::contents(test::source_dir / "examples/nets/ring.pnml")); }
};

} // namespace

TEST_CASE("pn_slicer gives a coloured net back as one, or unfolded") {
  const with_ring folder;
  CHECK_THAT(folder.run("pn_slicer ring.pnml Turn alg:rakow_ctl --why notice").out,
             mentions("Reduction: 42.86 %") && mentions("notice tests Busy"));
  CHECK_THAT(test::contents(folder / "output/ring_slc_rakow_ctl.pnml"),
             mentions("<successor>") && !mentions("Seen"));
  CHECK_THAT(folder.run("pn_check output/ring_slc_rakow_ctl.pnml --examination StateSpace").out,
             mentions("STATES 6 "));
  CHECK_THAT(folder.run("pn_slicer - Turn alg:rakow_ctl --stdout --format net < ring.pnml").out,
             mentions("tr leave_c Busy_c -> Turn_a\n") && !mentions("notice"));
  CHECK(folder.run("pn_slicer ring.pnml Seen --sequence 'enter(x=a),notice(x=a)' --format none")
            .exit_code == 0);
  CHECK_THAT(folder.run("pn_tools draw ring.pnml - --format dot").out,
             mentions(R"(Unseen\nNode: all)") && mentions(R"(label="x+1")"));
}

TEST_CASE("a coloured witness names its bindings, and replays") {
  const with_ring folder;
  const std::string out = folder.run("pn_check ring.pnml 'EF Seen = 3' --witness").out;
  const std::size_t start = out.find("enter(x=a),");
  const std::string witness = out.substr(start, out.size() - start - 1);
  CHECK_THAT(folder.run("pn_tools run ring.pnml --sequence '" + witness + '\'').out,
             mentions("Seen(a)=1 Seen(b)=1 Seen(c)=1\n"));
  CHECK_THAT(folder.run("pn_check ring.pnml 'EF Busy = 1' --explain").out,
             mentions("after enter(x=a), ") && mentions("Busy(a) = 1"));
  CHECK_THAT(folder.run("pn_tools run ring.pnml --sequence 'enter(x=b)'").err,
             mentions("step 1") && mentions("place 'Turn' lacks"));
  CHECK_THAT(folder.run("pn_tools run ring.pnml --sequence enter").err, mentions("as in (x=a)"));
  CHECK_THAT(folder.run("pn_tools run ring.pnml --sequence 'enter(x=z)'").err,
             mentions("has no colour 'z'"));
}

TEST_CASE("pn_prop and pn_reduce take a coloured net") {
  const with_ring folder;
  CHECK(
      folder
          .run("pn_prop ring.pnml 'bounded,safe,simply_live,strongly_live,lola:AG Turn + Busy = 1'")
          .out == "bounded: Yes\nsafe: No\nsimply_live: Yes\nstrongly_live: No\nlola:AG Turn + "
                  "Busy = 1: Yes\n");
  CHECK(folder.run("pn_reduce ring.pnml 'AF Seen = 3'").exit_code == 0);
  CHECK_THAT(
      folder.run("pn_check output/formula/model.pnml --formulas output/formula/formula.xml").out,
      mentions(" FALSE "));
}

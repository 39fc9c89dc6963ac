// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/own_files.hpp"

#include <fmt/ranges.h>

using namespace pnslice;
using test::mentions;

namespace {

std::string featured(const char* name) {
  return test::contents(
      test::source_dir /
      (std::string_view(name) == "queue.PNPRO" ? "examples/nets" : "test/io/featured") / name);
}

/// The text without these nodes, and then the warnings.
std::string without(const std::string& text, const char* list) {
  const net_document document(text, "f");
  const petri_net& net = document.skeleton().net;
  const auto dropped = node_criterion::of(parse_wanted_nodes(net, list));
  const written_slice written = document.format_slice(
      {whole(net).places - dropped.places.places(), whole(net).transitions - dropped.transitions});
  return fmt::format("{}{}", written.bytes, fmt::join(written.warnings, "\n"));
}

std::string safety_slice(const std::string& text, const char* list) {
  const net_document document(text);
  const petri_net& net = document.skeleton().net;
  return test::describe(net, model_slicer(net, document.features())(
                                 rakow_safety{}, node_criterion::of(parse_wanted_nodes(net, list)))
                                 .value());
}

std::string replaced_once(std::string text, std::string_view old, std::string_view with) {
  return text.replace(text.find(old), old.size(), with);
}

} // namespace

TEST_CASE("slices of every dialect come back as that dialect, with any line ends") {
  for (const char* folder : {"test/io/dialects", "test/io/featured"})
    for (const std::string& name : test::listing(test::source_dir / folder)) {
      if (name == "expected.tsv")
        continue;
      CAPTURE(name);
      const std::string text = test::contents(test::source_dir / folder / name);
      test::check_own_file_slices(text);
      test::check_own_file_slices(fmt::format("{}", fmt::join(detail::split(text, '\n'), "\r\n")));
    }
}

TEST_CASE("a slice has its file's encoding") {
  const auto wide = [](std::string_view latin1, bool big_endian) {
    std::string bytes;
    for (const char c : latin1)
      bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
  };
  const std::string before = "# caf\xE9\r\ntr t a -> b\r\npl b\r\n";
  const std::string after = "# caf\xE9\r\ntr t a ->\r\n";
  CHECK(without(before, "b") == after);
  CHECK(without("# \x80\rpl a\rpl b\r", "a") == "# \x80\rpl b\r");
  CHECK(without("\xFF\xFE" + wide(before, false), "b") == "\xFF\xFE" + wide(after, false));
  CHECK(without(wide(before, true), "b") == wide(after, true));
  CHECK(without("\xEF\xBB\xBFpl a\npl b\n", "a") == "\xEF\xBB\xBFpl b\n");
}

TEST_CASE("text formats lose only the mentions of dropped nodes") {
  const std::string lola = "{ head }\nPLACE\n  SAFE 1: a;\n  b, c, d;\nMARKING a, c: 2;\n\n"
                           "TRANSITION t WEAK FAIR\n  CONSUME a, b;\n  PRODUCE c: 1, "
                           "d;\n\nTRANSITION u CONSUME d; PRODUCE;\n";
  CHECK(without(lola, "a,d,u") == "{ head }\nPLACE\n  b, c;\nMARKING c: 2;\n\nTRANSITION t WEAK "
                                  "FAIR\n  CONSUME b;\n  PRODUCE c: 1;\n\n");
  CHECK(test::describe(test::parse(without(lola, "t,u")).net) == "a=1 b c=2 d");
  CHECK(without("PLACE a; MARKING; { x } TRANSITION t\nCONSUME; PRODUCE; TRANSITION u CONSUME; "
                "PRODUCE; { y }",
                "t") == "PLACE a; MARKING; { x }\nTRANSITION u CONSUME; PRODUCE; { y }");

  CHECK(without(".type LPN\n.places a b[x=1] c\n.transitions t u\n.flows\nt: {2*a, b} -> {b,c} // "
                "why\nu: {} -> {a}\n"
                ".initial_marking {b, a}\n.final_markings {b}\n",
                "b,u") == ".type LPN\n.places a c\n.transitions t\n.flows\nt: {2*a} -> {c} // "
                          "why\n.initial_marking {a}\n.final_markings {}\n"
                          "f:8: a final marking loses the tokens that it has on dropped places");

  CHECK(
      without(
          "tr t [1,2] a b?-2 -> c*3\ntr u c -> d\nlb u x\npr u v > t\n# pnslice:1 place b name=B\n",
          "b,u") == "tr t [1,2] a -> c*3\npr v > t\npl d\nf:4: a kept transition loses one that "
                    "has priority over it");
  CHECK(without("tr t a{b}c -> \n", "b") == "tr t a c -> \n");
}

TEST_CASE("nothing in PNML dangles") {
  CHECK_THAT(without(featured("prom.pnml"), "n3"),
             mentions("$invisible$") && mentions(R"(idref="n2")") && !mentions("n3") &&
                 mentions("f:14: a final marking loses"));

  const std::string pages =
      R"(<pnml><net id="n"><page id="a"><place id="p"/><place id="q"/><place id="r"/><place id="s"/>
<transition id="t"/></page><page id="b"><referencePlace id="x" ref="q"/><arc id="e" source="x" target="t"/></page>
<toolspecific tool="nupn"><size places="4" transitions="1" arcs="1"/><structure units="3" root="u0" safe="true">
<unit id="u0"><places>p</places><subunits>u1</subunits></unit>
<unit id="u1"><places>q</places><subunits>u2</subunits></unit>
<unit id="u2"><places>r s</places><subunits/></unit>
</structure></toolspecific>
<toolspecific tool="x"><group><member idref="q"/><member idref="p"/><best>s</best></group></toolspecific></net></pnml>
)";
  CHECK(without(pages, "q,s,t") == R"(<pnml><net id="n"><page id="a"><place id="p"/><place id="r"/>
</page><page id="b"></page>
<toolspecific tool="nupn"><size places="2" transitions="0" arcs="0"/><structure units="2" root="u0" safe="true">
<unit id="u0"><places>p</places><subunits>u2</subunits></unit>
<unit id="u2"><places>r</places><subunits/></unit>
</structure></toolspecific>
<toolspecific tool="x"><group><member idref="p"/><best>s</best></group></toolspecific></net></pnml>
f:8: the element 'member' is removed, as it refers to the dropped node 'q'
f:8: the element 'best' is kept, and may refer to the dropped node 's')");
  CHECK_THAT(without(pages, "q"), mentions(R"(safe="false")"));
}

TEST_CASE("TAPAAL's declarations, queries and transport arcs follow the slice") {
  CHECK(safety_slice(featured("tapaal.tapn"), "Work.todo") == "Work.todo, Work.do");
  const std::string text = without(featured("tapaal.tapn"), "done,spare,Tidy.do");
  CHECK_THAT(
      text,
      !mentions(R"(name="done")") &&
          mentions(R"(<shared-place initialMarking="0" invariant="&lt; inf" name="spare"/>)") &&
          mentions(R"(inscription="[2,4]" source="todo" target="do" type="timed")") &&
          mentions("becomes an ordinary arc") && mentions("the query 'Ends' is removed") &&
          mentions("EF Work.todo = 1"));
  CHECK_THAT(without(featured("tapaal.tapn"), "Work.todo"),
             mentions("the query 'Starts' is removed") &&
                 mentions(R"(inscription="1" source="do" target="done" type="normal")"));
  CHECK_THAT(
      without(
          R"(<pnml><net id="n"><place id="a"/><place id="b"/><transition id="t"/><transportArc source="a" transition="t" target="b" inscription="[1,2]" weight="2"/></net></pnml>)",
          "b"),
      mentions(R"(<inputArc inscription="[1,2]" source="a" target="t" weight="2"/>)"));
}

TEST_CASE("components without `active` stay one model when their shared nodes go") {
  const std::string text = without(R"(<pnml><shared-place name="s" initialMarking="0"/>
<net id="A"><place id="s" name="s"/><place id="p" name="p"/></net>
<net id="B"><place id="s" name="s"/><place id="q" name="q"/></net></pnml>)",
                                   "s");
  CHECK(net_document(text).skeleton().net.place_count() == 2);
}

TEST_CASE("components stand side by side") {
  const petri_net net = test::parse(R"(<pnml>
<net id="A" active="true"><place id="p" name="p" positionX="300" positionY="50"/></net>
<net id="B" active="true"><place id="q" name="q" positionX="10" positionY="50"/></net></pnml>)")
                            .net;
  CHECK(net.info(place_id{0}).position == point{300, 50});
  CHECK(net.info(place_id{1}).position == point{430, 50});
}

TEST_CASE("malformed XML that only the mending meets is an error with its line") {
  const std::string text = R"(<pnml><shared-place name="s" initialMarking="0"/>
<net id="on" active="true"><place id="s" name="s"/><place id="p" name="p"/></net>
<net id="off" active="false"><place id="s" name="&bad;"/></net></pnml>)";
  CHECK_THROWS_WITH(without(text, "s"), mentions(":3:") && mentions("malformed XML"));
}

TEST_CASE("a place that a rate or a guard names is a dependency") {
  const auto pipe = [](const std::string& labels) {
    return R"x(<pnml><net><definition id="r" name="r" expression="2*#(my place,Default)"/><place id="my place"/><place id="q"/><place id="z"/>)x"
           R"(<transition id="t">)" +
           labels +
           R"(</transition><arc source="t" target="q"/>)"
           R"(<stategroup id="g"><statecondition><value>#(z) > 0</value></statecondition></stategroup></net></pnml>)";
  };
  CHECK(safety_slice(pipe("<rate><value>2.5</value></rate>"), "q") == "q, t");
  CHECK(safety_slice(pipe("<rate><value>r</value></rate>"), "q") == "my place q, t");
  CHECK(safety_slice(pipe(R"(<toolspecific tool="x"><guard>z &lt; 2</guard></toolspecific>)"),
                     "q") == "q z, t");
  CHECK_THROWS_WITH(without(pipe("<rate><value>#(z)</value></rate>"), "z"),
                    mentions("without the place 'z'"));
  CHECK_THAT(without(pipe(""), "z,my place"), mentions("the definition 'r' is removed") &&
                                                  mentions("the state group 'g' is removed"));
}

TEST_CASE("Tina's editor files are read") {
  const net_document drawn(featured("tina.ndr"));
  const petri_net& net = drawn.skeleton().net;
  CHECK(test::describe(net) == "a=2 b c d=1000; t: 2*a -> b c; u: b c !3*d -> b c; v: d ->");
  CHECK((net.id() == "drawn" && net.label(transition_id{0}) == "go" &&
         net.info(place_id{0}).position == point{30, 50}));
  CHECK(drawn.features().transition_notes.at(transition_id{0}) == "]1,4]");
  CHECK(drawn.features().urgent == transition_set{transition_id{2}});
  CHECK(drawn.features().priorities.at(0).higher == transition_set{transition_id{2}});
  CHECK(test::describe(test::parse("p 1 1 p 1 n\nt 2 1 t 0 w n\ne p t 1 n\nh x\n").net) ==
        "p=1; t: p ->");
  CHECK_THROWS_WITH(test::parse("p 1 1 p 1 n\nt 2 1 t 0 w n\n"), mentions("truncated"));
  CHECK_THROWS_WITH(test::parse("p 1 1 p 1 n\ne p t 1 n\nh x"), mentions(":2:1: dangling"));
  CHECK_THROWS_WITH(test::parse("t 1 1 t 0 w n\nt 1 1 u 0 w n\ne t u 1 n\nh x"),
                    mentions("priorities"));
}

TEST_CASE("GreatSPN's projects are read") {
  const std::string text = featured("queue.PNPRO");
  const net_document queue(text);
  test::check_own_file_slices(text);
  CHECK(
      test::describe(queue.skeleton().net) ==
      "free=3 busy staff=1 log; arrive: free -> busy; serve: busy -> free 2*log; archive: log ->");
  CHECK(queue.features().levels == std::vector<std::uint32_t>{0, 0, 1});
  CHECK(safety_slice(text, "busy") == "free busy staff, arrive serve");
  CHECK_THAT(without(text, "log,archive"),
             !mentions("#log") && mentions("#busy") && mentions("a measure is removed"));
  const auto refusal = [&](std::string_view old, std::string_view with, const std::string& cause) {
    CHECK_THROWS_WITH(net_document(replaced_once(text, old, with)), mentions(cause));
  };
  refusal(R"(name="busy")", R"(name="busy" domain="C")", "coloured");
  refusal(R"(name="busy")", R"(name="busy" type="CONTINUOUS")", "continuous");
  refusal(R"(mult="2")", R"(mult="1.5")", "not a whole number");
  CHECK(net_document(replaced_once(text, R"(mult="2")", R"(mult="#busy")"))
            .features()
            .varying_arcs.size() == 1);
  refusal(R"(kind="INPUT")", R"(kind="OUTPUT")", "wrong way");
  refusal("<measures ", R"(<gspn name="more"/><measures )", "--net: 'queue', 'more'");
  CHECK_THROWS_WITH(
      test::parse(replaced_once(text, R"(name="arrive")", R"(name="arrive" guard="#log==0")"),
                  {.untimed = true}),
      mentions("guards"));
}

TEST_CASE("features stay out of a plain net") {
  for (const char* name : {"tina.net", "tina.ndr", "tapaal.tapn", "queue.PNPRO"}) {
    CAPTURE(name);
    const net_document document(featured(name));
    CHECK(!document.is_plain());
    CHECK_THROWS_AS(document.require_plain(), parse_error);
    CHECK_THROWS_WITH(test::parse(featured(name)), mentions("--untimed"));
    const net_file untimed = test::parse(featured(name), {.untimed = true});
    CHECK(test::identical(untimed.net, document.skeleton().net));
    CHECK_THAT(untimed.warnings.at(0), mentions("untimed net"));
  }
  CHECK_THROWS_WITH(test::parse(featured("prom.pnml"), {.untimed = true}), mentions("reset arcs"));
  CHECK(safety_slice(featured("prom.pnml"), "n2") == "n1 n2, n4 n5");
  CHECK(safety_slice(featured("prom.pnml"), "n2:high") == "n1 n2, n4");
}

TEST_CASE("delays and rates are read through constants and tool data") {
  const auto mined = [](const std::string& distribution) {
    const std::string delay =
        R"(<toolspecific tool="StochasticPetriNet"><property key="distributionType">)" +
        distribution +
        R"(</property><property key="distributionParameters">2.0</property></toolspecific>)";
    return R"(<pnml><net><place id="p"/><place id="q"/><transition id="t">)" + delay +
           R"(</transition><transition id="tick">)" + delay +
           R"(</transition><arc source="p" target="t"/><arc source="t" target="q"/><arc source="p" target="tick"/><arc source="tick" target="p"/></net></pnml>)";
  };
  CHECK(safety_slice(mined("EXPONENTIAL"), "q") == "p q, t");
  CHECK(safety_slice(mined("DETERMINISTIC"), "q") == "p q, t tick");
  CHECK(
      safety_slice(
          R"x(<pnml><net><definition id="my rate" expression="#(z)"/><place id="q"/><place id="z"/>)x"
          R"(<transition id="t"><rate><value>my rate</value></rate></transition><arc source="t" target="q"/></net></pnml>)",
          "q") == "q z, t");

  const auto project = [](const std::string& attributes) {
    return R"(<project version="121"><gspn name="n"><nodes><place name="E"/><place name="b"/><constant name="none" value="0.0"/><transition name="t" )" +
           attributes +
           R"(/></nodes></gspn><unfolding name="U"><subnet netname="n"/></unfolding><measures gspn-name="U"><formula expr="E{#b}"/></measures></project>)";
  };
  CHECK_THROWS_WITH(test::parse(project(R"(type="EXP" delay="none")")), mentions("rates can be 0"));
  CHECK_THROWS_WITH(test::parse(project(R"(type="EXP" nservers="#b")")),
                    mentions("rates can be 0"));
  CHECK(!net_document(project(R"(type="GEN" delay="Uniform[0,none]")")).features().urgent.empty());
  CHECK(net_document(project(R"(type="GEN" delay="Uniform[0,2]")")).features().urgent.empty());
  CHECK_THAT(without(project(R"(type="EXP")"), "E"), mentions("E{#b}"));
  CHECK_THAT(without(project(R"(type="EXP")"), "b"), mentions("a measure is removed"));
  CHECK(net_document(featured("queue.PNPRO")).features().transition_notes.at(transition_id{1}) ==
        "rate mu * #staff, mu = 1.5");
}

// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/model.hpp"

#include <pnslice/io/document.hpp>

#include <string>
#include <utility>
#include <vector>

using namespace pnslice;

namespace {

const std::string pep_header = "PEP\nPetriBox\nFORMAT_N\n";

}

TEST_CASE("PEP's nets are read with their defaults, numbers, weights and read arcs") {
  const net_file file = test::parse(
      pep_header +
      "DPL s7n10@-9t2\nDPT w1t1\n% A remark\nBL\n1 \"B\"10@10 b\"block\"\n"
      "PL\n\"idle\"10@20eM2m2b\"a \\ b\"\n'flag'30@20M1m1M1\n\"same\"\n\"same\"x\n"
      "TR\n7\"go\"50@60v64S\n3\"stop\"\nPTR\n1\"ghost\"P\"(7)\"\n"
      "TP\n7<3w3v4\n3<4\nPT\n1>7J5@5,6@6\n3>3\nRA\n7<2\nPTP\n1<1\nTX\nN1@1\"A text\"\n");
  CHECK(
      test::describe(file.net) ==
      test::describe(test::make_net(
          "idle=2 flag=1 same_3 same_4; go: idle flag -> flag 3*same_3; stop: same_3 -> same_4")));
  CHECK(file.net.info(place_id{2}).name == "same");
  CHECK(file.net.info(place_id{0}).position == point{10, 20});
  CHECK(file.warnings.empty());
}

TEST_CASE("a faulty PEP file is refused with the cause") {
  const std::string nodes = "PL\n1\"p\"\nTR\n1\"t\"\n";
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {nodes + "TP\n1<1\n", "PT is missing"},
           {nodes + "TP\n1<2\nPT\n", "no place with the number 2"},
           {nodes + "TP\nPT\nRA\n1>1\n", "transition<place"},
           {nodes + "TP\nPT\n1>1\nRA\n1<1\n", "contradicts"},
           {nodes + "TP\nPT\nRS\n1>1\n", "unknown block 'RS'"},
           {"PL\n1\"p\"\n1\"q\"\nTR\nTP\nPT\n", "used twice"},
           {"PL\n2\"p\"\n\"q\"\nTR\nTP\nPT\n", "needs a number"},
           {"PL\n\"p\"M1M0\nTR\nTP\nPT\n", "two values"},
           {"PL\n\"p\"M-1\nTR\nTP\nPT\n", "negative"},
           {"DPL M1\nPL\nTR\nTP\nPT\n", "default marking"},
           {"PL\n\"p", "closing quote"}})
    CHECK_THROWS_WITH(test::parse(pep_header + body), test::mentions(cause));
  CHECK_THROWS_WITH(test::parse("PEP\nMNet\nFORMAT_N\n"), test::mentions("not 'MNet'"));
}

TEST_CASE("a net without weights goes to PEP's format and back") {
  const petri_net net = test::make_net(R"(p=3 a"b=1 q; t: p a"b -> q a"b; look: q a"b -> q a"b)");
  const std::string text = test::format(net, net_format::pep);
  CHECK_THAT(text, test::mentions("RA\n1<2\n2<3\n"));
  CHECK(test::identical(test::parse(text).net, net));
  CHECK_THROWS_WITH(test::format(test::make_net("p; t: 2*p ->"), net_format::pep),
                    test::mentions("weight 2"));
  CHECK_THROWS_WITH(test::format(test::make_net("p; t: -> p"), net_format::pep),
                    test::mentions("no input"));
}

TEST_CASE("a slice of a PEP file numbers the nodes that follow a dropped one") {
  const net_document file(
      pep_header + "PL\n\"a\"M1\n\"b\"\n\"c\"\nTR\n\"t\"\n\"u\"\nTP\n1<2\n2<3\nPT\n1>1\n1>2\n",
      "n.ll_net");
  const slice kept{.places = {place_id{0}, place_id{2}}, .transitions = {transition_id{1}}};
  CHECK(file.format_slice(kept).bytes ==
        pep_header + "PL\n\"a\"M1\n3 \"c\"\nTR\n2 \"u\"\nTP\n2<3\nPT\n1>2\n");
}

// SPDX-License-Identifier: BSL-1.0
// A large file is parsed in pieces, which must not show.
#include "io/pnml_text.hpp"
#include "support/catch.hpp"

#include <pnslice/io/document.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

using namespace pnslice;

namespace {

/// A chain's nodes and arcs in any order, on nested pages, with `filler` now and then between them.
std::string scattered_chain(unsigned seed, std::size_t length, const std::string& filler) {
  test::dice roll(seed);
  std::vector<std::string> elements{
      "<place id='p0'><initialMarking><text>1</text></initialMarking></place>"};
  for (std::size_t i = 0; i < length; ++i)
    elements.insert(
        elements.end(),
        {fmt::format("<transition id='t{}'/>", i), fmt::format("<place id='p{}'> </place>", i + 1),
         fmt::format("<referencePlace id='r{0}' ref='p{0}'/>", i),
         fmt::format("<arc source='{1}{0}' target='t{0}'/>", i, i % 500 == 0 ? 'r' : 'p'),
         fmt::format("<arc source='t{}' target='p{}'></arc >", i, i + 1)});
  for (std::size_t i = 0; i < std::size_t{20} * seed * seed; ++i)
    std::swap(elements[roll.below(elements.size())], elements[roll.below(elements.size())]);
  std::string text;
  std::size_t depth = 0;
  for (const std::string& each : elements) {
    if (roll.one_in(400) && depth != 0) {
      text += "</page\n>";
      --depth;
    } else if (roll.one_in(400)) {
      text += "<page\nid='g'>";
      ++depth;
    }
    text += each + (roll.one_in(900) ? filler : "\n");
  }
  for (; depth != 0; --depth)
    text += "</page>";
  return test::pnml("<page>" + text + "</page><name><text>last</text></name>");
}

} // namespace

TEST_CASE("a large PNML file is read whole, whatever stands where") {
  constexpr std::size_t length = 700;
  for (unsigned seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    const std::string text = scattered_chain(
        seed, length, std::array{"<!-- </page> -->", "words", "<?a b?><![CDATA[<]]>"}.at(seed % 3));
    const net_document file(text, "n.pnml");
    const petri_net& net = file.skeleton().net;
    REQUIRE(
        (net.name() == "last" && net.place_count() == length + 1 && net.arc_count() == 2 * length));
    firing_sequence run;
    for (std::size_t i = 0; i < length; ++i)
      run.push_back(net.find_transition(fmt::format("t{}", i)).value());
    REQUIRE(replay(net, run)[index(net.find_place("p700").value())] == 1);
    REQUIRE(file.format_slice(whole(net)).bytes == text);
  }
}

TEST_CASE("malformed XML is found anywhere in a large file") {
  const std::string good = scattered_chain(0, 700, "");
  for (const std::size_t at :
       {good.find("</place>"), good.find("</arc", good.size() / 2), good.rfind("</page>"),
        good.rfind("</net>"), good.rfind("</pnml>")}) {
    std::string bad = good;
    bad[at + 2] = 'x';
    const auto line = 1 + std::ranges::count(bad.substr(0, at), '\n');
    CHECK_THROWS_WITH(test::parse(bad),
                      test::mentions("malformed XML") && test::mentions(fmt::format(":{}:", line)));
    if (at < good.rfind("</net>"))
      CHECK_THROWS_WITH(
          test::parse(bad.insert(bad.rfind("</pnml>"), "<net id='other'/>"), {.net_id = "other"}),
          test::mentions("malformed XML"));
  }
}

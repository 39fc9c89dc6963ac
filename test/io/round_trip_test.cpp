// SPDX-License-Identifier: BSL-1.0
#include "io/pnml_text.hpp"
#include "support/catch.hpp"

#include <pnslice/graph/extract.hpp>
#include <pnslice/io/detail/writing/dot_style.hpp>
#include <pnslice/io/dot.hpp>

using namespace pnslice;
using test::mentions;

namespace {

std::string awkward_text(test::dice& roll) {
  static const std::vector<std::string> parts{"a",
                                              "b",
                                              "a-b",
                                              "a_b",
                                              "a.b",
                                              "_2",
                                              "1",
                                              "12",
                                              "oo",
                                              "-",
                                              " ",
                                              "\t",
                                              "\n",
                                              "\r",
                                              "\"",
                                              "'",
                                              "\\",
                                              "{",
                                              "}",
                                              "(",
                                              ",",
                                              ";",
                                              ":",
                                              "<",
                                              "&amp;",
                                              "]]>",
                                              "-->",
                                              "/*",
                                              "*/",
                                              "//",
                                              "#",
                                              "%",
                                              "%41",
                                              "é",
                                              "😀",
                                              "\x01",
                                              "\xFF",
                                              "PLACE",
                                              "SAFE",
                                              "LPN",
                                              "tr",
                                              "net",
                                              "node",
                                              "EF",
                                              "page0",
                                              "a0",
                                              "padding_place",
                                              std::string(1, '\0')};
  std::string text = parts[roll.below(parts.size())];
  while (roll.one_in(3))
    text += parts[roll.below(parts.size())];
  return text;
}

petri_net with_awkward_names(const petri_net& net, test::dice& roll) {
  const auto sometimes = [&] { return roll.one_in(2) ? awkward_text(roll) : ""; };
  net_builder builder(sometimes(), sometimes());
  const auto add = [&](auto is_taken, auto add_node) {
    std::string id = awkward_text(roll);
    while (is_taken(id))
      id = awkward_text(roll);
    const std::string name = sometimes();
    const std::string label = sometimes();
    const point at{static_cast<double>(roll.below(1000)) / 7, -1e9};
    add_node(node_info{id, name == id ? std::string_view() : name, label,
                       roll.one_in(2) ? std::optional(at) : std::nullopt});
  };
  for (const place_id p : places(net))
    add([&](const auto& id) { return builder.find_place(id); },
        [&](const node_info& info) { builder.add_place(info, net.initial_tokens(p)); });
  for (std::size_t t = 0; t < net.transition_count(); ++t)
    add([&](const auto& id) { return builder.find_transition(id); },
        [&](const node_info& info) { builder.add_transition(info); });
  for (auto [at, end] = edges(net); at != end; ++at) {
    const node_id from = net.node_of(source(*at, net));
    const node_id to = net.node_of(target(*at, net));
    if (net.is_inhibitor(*at))
      builder.add_inhibitor_arc(from.place(), to.transition(), net.weight(*at));
    else if (from.is_place())
      builder.add_arc(from.place(), to.transition(), net.weight(*at));
    else
      builder.add_arc(from.transition(), to.place(), net.weight(*at));
  }
  return std::move(builder).build();
}

bool can_express(net_format format, const test::model& net) {
  token_count heaviest = 0;
  for (const marking& row : net.inhibitor)
    heaviest = std::max(heaviest, std::ranges::max(row));
  return heaviest == 0 || format == net_format::pnml || format == net_format::tina ||
         (format == net_format::pipe && heaviest == 1);
}

constexpr std::array formats{net_format::pnml, net_format::pipe, net_format::lola, net_format::apt,
                             net_format::tina};

} // namespace

TEST_CASE("random nets with awkward names survive every format") {
  for (unsigned seed = 0; seed < 500; ++seed) {
    test::dice roll(seed);
    const test::model model = test::random_model(roll);
    const petri_net net = with_awkward_names(test::to_net(model), roll);
    for (const net_format format : formats) {
      CAPTURE(seed, format_name(format));
      if (!can_express(format, model)) {
        REQUIRE_THROWS_WITH(test::format(net, format),
                            mentions("cannot express the inhibitor arc"));
        continue;
      }
      const net_file back = test::parse(test::format(net, format));
      REQUIRE(test::identical(back.net, net));
      REQUIRE(back.format == format);
      REQUIRE(back.warnings.empty());
    }
  }
}

TEST_CASE("nets without places or transitions survive every format") {
  for (const char* text : {"", "p=1", "; t: ->"})
    for (const net_format format : formats)
      CHECK(test::identical(test::parse(test::format(test::make_net(text), format)).net,
                            test::make_net(text)));
  const std::string padded = test::format(test::make_net(""), net_format::lola);
  CHECK_THAT(padded, mentions("TRANSITION padding_transition\n  CONSUME padding_place: 1;"));
  CHECK_THROWS_WITH(test::parse(padded + "TRANSITION t CONSUME; PRODUCE padding_place;"),
                    mentions("padding"));
}

TEST_CASE("the text formats are written as their tools read them") {
  const petri_net net = test::make_net("a-b=2 a_b; tr: 3*a-b -> a_b");
  CHECK(test::format(net, net_format::lola) ==
        "PLACE\n  a-b,\n  a_b;\n\nMARKING\n  a-b: 2;\n\nTRANSITION tr\n  CONSUME a-b: 3;\n  "
        "PRODUCE a_b: 1;\n");
  CHECK(test::format(net, net_format::apt) ==
        ".name \"\"\n.type LPN\n\n.places\na_b_2\na_b\n\n.transitions\ntr\n\n.flows\ntr: {3*a_b_2} "
        "-> {a_b}\n\n"
        ".initial_marking {2*a_b_2}\n\n// pnslice:1 place a_b_2 id=a-b\n");
  CHECK(test::format(net, net_format::tina) ==
        "net unnamed\npl {a-b} (2)\npl a_b\ntr {tr} {a-b}*3 -> a_b\n\n# pnslice:1 net - id=\n");
  CHECK_THROWS_WITH(test::format(test::make_net("; t: 65536*p ->"), net_format::lola),
                    mentions("the most is 65535"));
  CHECK_THROWS_WITH(test::format(test::make_net("p=2147483648"), net_format::apt),
                    mentions("the most is 2147483647"));
}

TEST_CASE("DOT shows tokens, weights, inhibitor arcs, the criterion and the slice") {
  const petri_net net = test::make_net("p=2 q=17 r; t: 3*p r !q -> r");
  const std::string text =
      format_dot(net, {.highlighted = {place_id{0}},
                       .focus = slice{{place_id{0}, place_id{1}}, {transition_id{0}}}});
  CHECK_THAT(text, mentions(R"(label="●●", xlabel="p", tooltip="p", color="#b45f06")"));
  CHECK_THAT(text, mentions(R"(label="17", xlabel="q", tooltip="q", color="#1f4e79")"));
  CHECK_THAT(text, mentions(R"(p0 -> t0 [color="#1f4e79", label="3")"));
  CHECK_THAT(text, mentions(R"(p1 -> t0 [color="#1f4e79", arrowhead=odot)"));
  CHECK_THAT(text, mentions(R"(p2 -> t0 [color="#c4c4c4", dir=both])") && !mentions("t0 -> p2"));
  CHECK(detail::dot::label("\"];<b>\\N&lt;\x01") == R"("\"];<b>\\N&amp;lt; ")");
}

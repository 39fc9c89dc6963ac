// SPDX-License-Identifier: BSL-1.0
// Texts that could mean two nodes.
#include "support/catch.hpp"
#include "support/model.hpp"

#include <pnslice/graph/net_builder.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/slice/node_criterion.hpp>

#include <array>

using namespace pnslice;
using test::mentions;

namespace {

using ids_and_names = std::vector<std::pair<std::string, std::string>>;

petri_net net_of_nodes(const ids_and_names& places, const ids_and_names& transitions) {
  net_builder builder;
  for (const auto& [id, name] : places)
    builder.add_place(node_info{.id = id, .name = name});
  for (const auto& [id, name] : transitions)
    builder.add_transition(node_info{.id = id, .name = name});
  return std::move(builder).build();
}

const petri_net& shifted_names() {
  static const petri_net net =
      net_of_nodes({{"s1", "s0"}, {"s2", "s1"}, {"s3", "go"}, {"s4", "s4"}},
                   {{"go", "e0"}, {"e2", "go"}, {"e3", "s4"}});
  return net;
}

ids_and_names random_nodes(test::dice& roll) {
  constexpr std::array pieces{"a",   "b",     "a",           "b",   ",",  " ",  "-", "_",
                              "id:", "name:", "transition:", "%0D", "\n", " (", ")", "\""};
  const auto text = [&] {
    std::string made;
    for (std::size_t left = roll.between(1, 3); left != 0; --left)
      made += pieces.at(roll.below(roll.one_in(2) ? 5 : pieces.size()));
    return made;
  };
  ids_and_names all;
  while (all.size() < 8)
    if (std::string id = text();
        std::ranges::count(all, id, &ids_and_names::value_type::first) == 0)
      all.emplace_back(std::move(id), roll.one_in(3) ? "" : text());
  return all;
}

} // namespace

TEST_CASE("an id that is another node's name is refused, and a prefix settles it") {
  const petri_net& net = shifted_names();
  const auto check_offers_both = [](const std::string& text, const auto& read) {
    CHECK_THROWS_WITH(read(), mentions("'id:" + text + '\'') && mentions("'name:" + text + '\''));
  };
  check_offers_both("s1", [&] { return parse_criterion(net, "s2, s1:high"); });
  check_offers_both("s1", [&] { return parse_formula(net, "s1 > 0"); });
  check_offers_both("go", [&] { return parse_formula(net, "FIREABLE(go)"); });
  check_offers_both("go", [&] { return parse_sequence(net, "e2,go"); });
  check_offers_both("go", [&] { return node_named(net, "go"); });
  CHECK(place_named(net, "go") == place_id{2});
  CHECK(node_named(net, "s4") == node_id(place_id{3}));

  CHECK(parse_wanted_nodes(net, "id:s1:high,name:s1:low,id:go,name:go,transition:name:go,"
                                "name:transition:go") ==
        std::vector<wanted_node>{{place_id{0}, direction::high},
                                 {place_id{1}, direction::low},
                                 {transition_id{0}},
                                 {place_id{2}},
                                 {transition_id{1}},
                                 {transition_id{1}}});
  CHECK(parse_formula(net, "id:s1+name:\"s1\">0 AND FIREABLE(name:go)") ==
        parse_formula(net, "s0 + s2 > 0 AND FIREABLE(e2)"));
  CHECK_THROWS_WITH(place_named(net, "id:s0"), mentions("unknown place"));
}

TEST_CASE("a reader that goes by ids, or by names, needs no prefix") {
  const petri_net& net = shifted_names();
  CHECK(parse_criterion(net, "s1", node_naming::ids) == criterion{place_id{0}});
  CHECK(parse_criterion(net, "s1", node_naming::names) == criterion{place_id{1}});
  const formula first = formula::maximum({{place_id{0}}});
  CHECK(format_formula(net, first) == "MAX(id:s1)");
  CHECK(format_formula(net, first, node_naming::ids) == "MAX(s1)");
  CHECK(parse_formula(net, "MAX(s1)", "task", lola_task_reading) == first);
  const std::array set{named_formula{"x", first}};
  CHECK(parse_formula_set(net, format_property_set(net, set)).formulas.at(0).formula == first);
}

TEST_CASE("an id may itself look like a prefix") {
  const petri_net net = net_of_nodes({{"id:a", ""}, {"id:b", ""}, {"b", ""}, {"id", ""}}, {});
  CHECK(place_named(net, "id:a") == place_id{0});
  CHECK_THROWS_WITH(place_named(net, "id:b"), mentions("'id:id:b'") && mentions("'b'"));
  CHECK(parse_formulas(net, "b > id:EF b > 0").formulas.size() == 2);
}

TEST_CASE("whatever the ids and names, a node reads back as it is spelt") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    test::dice roll(seed);
    const ids_and_names place_texts = random_nodes(roll);
    const petri_net net = net_of_nodes(place_texts, random_nodes(roll));
    const bool by_name = seed % 2 == 0;
    const node_speller spelt(net, by_name);
    firing_sequence run;
    std::vector<wanted_node> items;
    std::string run_text;
    std::string items_text;
    for (int i = 0; i < 12; ++i) {
      run.push_back(detail::to_id<transition_id>(roll.below(8)));
      items.push_back({net.node_of(static_cast<std::uint32_t>(roll.below(16)))});
      run_text += spelt.among_its_kind(run.back()) + ',';
      items_text += spelt(items.back().node) + ',';
    }
    CAPTURE(seed, run_text, items_text);
    REQUIRE(parse_sequence(net, run_text) == run);
    REQUIRE(parse_wanted_nodes(net, items_text) == items);
    const formula f =
        formula::fireable(run[0]) &&
        formula::compare({{detail::to_id<place_id>(roll.below(8))}}, comparison::less, 1);
    REQUIRE(parse_formula(
                net, format_formula(net, f, by_name ? node_naming::names : node_naming::either)) ==
            f);
  }
}

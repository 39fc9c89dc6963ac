// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/model.hpp"

#include <pnslice/core/lookup.hpp>
#include <pnslice/graph/extract.hpp>

#include <set>

using namespace pnslice;
using test::describe;
using test::make_net;
using test::mentions;

constexpr token_count most = std::numeric_limits<token_count>::max();

static_assert(marked_net<petri_net> && named_net<petri_net>);
static_assert(marked_net<subnet_view<petri_net>> && named_net<subnet_view<petri_net>>);
static_assert(std::forward_iterator<place_set::iterator>);

TEST_CASE("id sets agree with std::set") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    test::dice roll(seed);
    const std::size_t range = roll.one_in(2) ? 150 : 3000;
    std::array<place_set, 2> ours;
    std::array<std::set<place_id>, 2> theirs;
    for (std::size_t i = roll.below(200); i > 0; --i) {
      const auto p = detail::to_id<place_id>(roll.below(range));
      const std::size_t side = roll.below(2);
      ours.at(side).insert(p);
      theirs.at(side).insert(p);
    }
    std::vector<place_id> either;
    std::vector<place_id> both;
    std::vector<place_id> first_only;
    std::ranges::set_union(theirs[0], theirs[1], std::back_inserter(either));
    std::ranges::set_intersection(theirs[0], theirs[1], std::back_inserter(both));
    std::ranges::set_difference(theirs[0], theirs[1], std::back_inserter(first_only));
    REQUIRE(std::ranges::equal(ours[0] | ours[1], either));
    REQUIRE((ours[0] & ours[1]) == place_set(both));
    REQUIRE((ours[0] - ours[1]) == place_set(first_only));
    REQUIRE(ours[0].size() == theirs[0].size());
    REQUIRE(ours[0].is_subset_of(ours[1]) == first_only.empty());
    REQUIRE(place_set(both).is_subset_of(ours[1]));
    REQUIRE(std::ranges::all_of(detail::id_range<place_id>(range), [&](place_id p) {
      return ours[0].contains(p) == theirs[0].contains(p);
    }));
  }
}

TEST_CASE("the builder merges the arcs of one place and transition") {
  net_builder builder;
  const place_id p = builder.add_place("p", 4'000'000'000'000);
  const place_id q = builder.add_place("q");
  const transition_id t = builder.add_transition("t");
  builder.add_arc(p, t, 1);
  builder.add_arc(p, t, 2);
  builder.add_read_arc(p, t, 5);
  builder.add_read_arc(p, t, 4);
  builder.add_inhibitor_arc(q, t, 7);
  builder.add_inhibitor_arc(q, t, 6);
  builder.add_arc(t, q, 0);
  const petri_net net = std::move(builder).build();
  CHECK(describe(net) == "p=4000000000000 q; t: 5*p !6*q -> 2*p");
}

TEST_CASE("the builder names what is invalid") {
  net_builder builder;
  const place_id p = builder.add_place("p", 2);
  const transition_id t = builder.add_transition("p");
  CHECK_THROWS_WITH(builder.add_place("p"), "duplicate place id 'p'");
  CHECK_THROWS_WITH(builder.add_transition(""), "a transition has an empty id");
  CHECK_THROWS_WITH(builder.add_arc(place_id{1}, t), "place number 1 does not exist");
  CHECK_THROWS_WITH(builder.add_arc(transition_id{1}, p), "transition number 1 does not exist");
  CHECK_THROWS_WITH(builder.add_inhibitor_arc(p, t, 0), mentions("at least 1"));
  CHECK_THROWS_WITH(builder.add_tokens(p, most), mentions("overflow"));
  CHECK_THROWS_WITH(builder.set_capacity(p, 1), mentions("exceeds its capacity"));
  builder.add_arc(p, t, most);
  builder.add_arc(p, t, 1);
  CHECK_THROWS_WITH(std::move(builder).build(), mentions("overflow"));
}

TEST_CASE("a capacity blocks exactly the firings that would exceed it") {
  for (token_count setting = 0; setting < 120; ++setting) {
    const token_count capacity = setting % 5;
    const token_count taken = setting / 5 % 4;
    const token_count given = setting / 20;
    net_builder builder;
    const place_id p = builder.add_place("p");
    const transition_id t = builder.add_transition("t");
    builder.set_capacity(p, capacity);
    builder.add_arc(p, t, taken);
    builder.add_arc(t, p, given);
    const petri_net net = std::move(builder).build();
    for (token_count tokens = 0; tokens <= capacity; ++tokens)
      REQUIRE(is_enabled(net, {tokens}, t) ==
              (tokens >= taken && tokens - taken + given <= capacity));
  }
}

TEST_CASE("firing agrees with the matrices") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    test::dice roll(seed);
    const test::model model = test::random_model(roll);
    const petri_net net = test::to_net(model);
    for (const transition_id t : transitions(net)) {
      marking tokens = initial_marking(net);
      const auto expected = model.fired(tokens, index(t));
      REQUIRE(is_enabled(net, tokens, t) == expected.has_value());
      if (expected) {
        fire(net, tokens, t);
        REQUIRE(tokens == *expected);
      }
    }
  }
}

TEST_CASE("tokens do not wrap around") {
  CHECK_THROWS_AS(
      replay(make_net("p=18446744073709551615; t: -> p"), firing_sequence{transition_id{0}}),
      token_overflow);
}

TEST_CASE("extraction keeps descriptions, and origin maps compose") {
  net_builder builder("id", "name");
  builder.add_place("dropped");
  const place_id p = builder.add_place({"p", "first", "", point{1, 2}}, 3);
  const place_id q = builder.add_place("q");
  builder.add_transition("unused");
  const transition_id t = builder.add_transition({"t", "move", "a"});
  builder.add_arc(p, t, 2);
  builder.add_inhibitor_arc(q, t);
  builder.add_arc(t, place_id{0});
  const petri_net net = std::move(builder).build();

  const extracted_net outer = extract(net, {{p, q}, {t}});
  CHECK(describe(outer.net) == "p=3 q; t: 2*p !q ->");
  CHECK(outer.net.name() == "name");
  CHECK(outer.net.info(place_id{0}) == net.info(p));
  CHECK(outer.net.label(transition_id{0}) == "a");
  CHECK(outer.origin(whole(outer.net)) == slice{{p, q}, {t}});

  const extracted_net inner = extract(outer.net, {{place_id{1}}, {transition_id{0}}});
  CHECK(outer.origin(inner.origin) == origin_map{{q}, {t}});

  const subnet_view view(net, {{p, q}, {t}});
  CHECK(view.from_original(q) == place_id{1});
  CHECK(!view.from_original(place_id{0}));
  CHECK(place_named(view, "first") == place_id{0});
  CHECK(describe(extract(view, whole(view)).net) == describe(outer.net));
  CHECK_THROWS_AS(extract(net, {{place_id{3}}, {}}), input_error);
  CHECK(describe(extract(net, {}).net).empty());
}

TEST_CASE("a place is found by id, then by name, then with _ for -") {
  net_builder builder;
  const place_id hyphen = builder.add_place("a-b");
  const place_id underscore = builder.add_place("a_b");
  const place_id named = builder.add_place({"c-d", "buffer"});
  builder.add_place({"e", "twin"});
  builder.add_place({"f", "twin"});
  builder.add_place({"g", "a-b"});
  const petri_net net = std::move(builder).build();
  CHECK(place_named(net, "id:a-b") == hyphen);
  CHECK(place_named(net, "a_b") == underscore);
  CHECK(place_named(net, "buffer") == named);
  CHECK(place_named(net, "c_d") == named);
  CHECK_THROWS_WITH(place_named(net, "twin"), mentions("ambiguous"));
  CHECK_THROWS_WITH(place_named(net, "bufer"), "unknown place 'bufer'; did you mean 'buffer'?");
}

// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/model.hpp"

#include <pnslice/graph/net_builder.hpp>
#include <pnslice/graph/subnet_view.hpp>
#include <pnslice/slice/registry.hpp>

using namespace pnslice;
using test::describe;
using test::make_net;

namespace {

std::string sliced(const petri_net& net, std::string_view places, std::string_view algorithm) {
  slice_engine engine(net);
  return describe(
      net,
      builtin_slicers<petri_net>().at(algorithm)(engine, parse_criterion(net, places)).value());
}

struct only_first_transition {
  static constexpr std::string_view name = "first";
  static constexpr preservation preserves = preservation::nothing;

  slice operator()(slice_engine<petri_net>& engine, const criterion& wanted) const {
    return engine.backward(wanted, {},
                           [](const dependency& link) { return index(link.transition) == 0; });
  }
};

} // namespace

TEST_CASE("the published example gives the published slices") {
  const petri_net net = test::load(test::example_file).net;
  const std::string all_places = "P0 P1 P2 P3 P4 P5 P6 P7 P8 P9 P10,";
  CHECK(sliced(net, "P6,P9", "llorens_prec") == "P3 P4 P5 P6 P7 P9, T2 T3 T5 T6");
  CHECK(sliced(net, "P6,P9", "llorens") == all_places + " T0 T1 T2 T3 T5 T6 T7 T9 T10");
  CHECK(sliced(net, "P6,P9", "rakow_ctl") == all_places + " T0 T1 T2 T3 T4 T5 T6 T7 T8 T9 T10");
  CHECK(sliced(net, "P6,P9", "yu") == all_places + " T0 T2 T3 T5 T6 T7 T9 T10");
  CHECK(sliced(net, "P6,P9", "rakow_safety") == all_places + " T0 T1 T2 T3 T5 T6 T7 T8 T9 T10");
}

TEST_CASE("a transition that takes and gives unequal weights changes its place") {
  const petri_net net = make_net("p=2; reads: p -> p; shrinks: 2*p -> p; grows: p -> 3*p");
  CHECK(sliced(net, "p", "rakow_ctl") == "p, shrinks grows");
  CHECK(sliced(net, "p:high", "rakow_safety") == "p, grows");
  CHECK(sliced(net, "p:low", "rakow_safety") == "p, shrinks grows");
}

TEST_CASE("yu follows the least id, and adds the earliest path if that misses") {
  CHECK(sliced(make_net("a=1; t10: a -> q; t9: a -> q"), "q", "yu") == "a q, t9");
  CHECK(sliced(
            make_net("a=1; t1: a -> a; t2: a -> b; t3: b -> c; t4: c -> q; t6: b -> q; t5: b -> q"),
            "q", "yu") == "a b q, t1 t2 t5");
}

TEST_CASE("a user's policy joins the registry") {
  const petri_net net = make_net("a=1; t: a -> q; u: b -> q");
  auto registry = builtin_slicers<petri_net>();
  registry.add(only_first_transition{});
  slice_engine engine(net);
  CHECK(describe(net, registry.at("first")(engine, parse_criterion(net, "q")).value()) == "a q, t");
  CHECK_THROWS_WITH(registry.add(yu{}), test::mentions("already"));
  CHECK_THROWS_WITH(registry.at("rakow_clt"),
                    "unknown algorithm 'rakow_clt'; did you mean 'rakow_ctl'?");
  CHECK_THROWS_WITH(registry.at("rakow"), test::mentions("the choices are llorens_prec, llorens,"));
}

TEST_CASE("criteria are checked") {
  net_builder builder;
  const place_id pair = builder.add_place("(a,b)");
  const place_id odd = builder.add_place("c:low");
  const petri_net net = std::move(builder).build();
  CHECK(parse_criterion(net, "(a,b), c:low") == criterion{pair, odd});
  CHECK(parse_criterion(net, "(a,b):low") == criterion().add(pair, direction::low));
  CHECK(parse_criterion(net, "c:low:high") == criterion().add(odd, direction::high));
  CHECK_THROWS_WITH(parse_criterion(net, " ,"), "the name of a place is missing");
  CHECK_THROWS_WITH(compute_slice(net, {place_id{2}}, rakow_ctl{}),
                    test::mentions("not in this net"));
  CHECK(compute_slice(net, {}, llorens_prec{}).empty());
}

TEST_CASE("a reused engine and a view give what a fresh engine gives") {
  const auto on_net = builtin_slicers<petri_net>();
  const auto on_view = builtin_slicers<subnet_view<petri_net>>();
  for (unsigned seed = 0; seed < 60; ++seed) {
    test::dice roll(seed);
    const petri_net net = test::to_net(test::random_model(roll));
    const subnet_view view(net, whole(net));
    slice_engine reused(view);
    for (const place_id p : places(net)) {
      const auto give_up = [](const auto& /*candidate*/) -> bool {
        throw std::logic_error("given up");
      };
      try { // An interrupted closure must leave nothing behind.
        (void)(roll.one_in(2) ? reused.backward({p}, rakow_ctl::rule, give_up)
                              : reused.forward({p}, whole(net).transitions, give_up));
      } catch (const std::logic_error&) {
      }
      for (const auto& slicer : on_net) {
        if (slicer.name() == "llorens_minimal")
          continue; // Some of these nets are unbounded.
        slice_engine fresh(net);
        const auto expected = slicer(fresh, {p});
        const auto got = on_view.at(slicer.name())(reused, {p});
        REQUIRE(describe(net, got.value()) == describe(net, expected.value()));
      }
    }
  }
}

TEST_CASE("a chain of a million nodes slices without recursion", "[large]") {
  const petri_net net = test::chain(500'000);
  slice_engine engine(net);
  for (const auto& slicer : builtin_slicers<petri_net>()) {
    CAPTURE(slicer.name());
    if (slicer.name() == "llorens_minimal")
      continue; // A search for half a million steps is beyond its budget.
    CHECK(slicer(engine, {place_id{500'000}}).value().size() == 1'000'001);
  }
}

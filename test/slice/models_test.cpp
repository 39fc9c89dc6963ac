// SPDX-License-Identifier: BSL-1.0
// Each guarantee for nets with features, against brute force.
#include "support/catch.hpp"
#include "support/featured_model.hpp"
#include "support/random_task.hpp"

#include <pnslice/graph/neighbourhood.hpp>
#include <pnslice/model/model.hpp>
#include <pnslice/slice/model_slicer.hpp>

using namespace pnslice;
using test::feature_kind;
using test::featured_model;

namespace {

std::set<marking> markings_on(const test::stepped_graph& found, const place_set& watched) {
  std::set<marking> seen;
  for (const marking& whole_marking : found.markings()) {
    marking part;
    for (const place_id p : watched)
      part.push_back(whole_marking[index(p)]);
    seen.insert(part);
  }
  return seen;
}

struct featured_case {
  test::dice roll;
  featured_model given;
  pnslice::model opened;
  const petri_net& net;
  node_criterion wanted{};
  std::optional<test::stepped_graph> truth;

  featured_case(unsigned seed, feature_kind kind)
      : roll(seed), given(featured_model::random(roll, kind)), opened(given.file()),
        net(opened.bare_net()), truth(given.explore(whole(net))) {
    if (roll.one_in(3))
      wanted.transitions.insert(detail::to_id<transition_id>(roll.below(net.transition_count())));
    else
      wanted.places.add(detail::to_id<place_id>(roll.below(net.place_count())));
  }

  /// True also where the states are too many to tell.
  [[nodiscard]] bool holds(guarantee promised, const slice& kept) const {
    if (promised == guarantee::rest_unaffected)
      return rest_is_unaffected(kept);
    const auto own = given.explore(kept);
    if (!own || promised == guarantee::none)
      return true;
    const slice watched = promised == guarantee::slice_markings
                              ? kept
                              : slice{wanted.places.places(), wanted.transitions};
    const auto before = markings_on(*truth, watched.places);
    const auto after = markings_on(*own, watched.places);
    return (promised == guarantee::supplies ? *before.rbegin() == *after.rbegin()
                                            : before == after) &&
           std::ranges::all_of(watched.transitions, [&](transition_id t) {
             return truth->fired().contains(index(t)) == own->fired().contains(index(t));
           });
  }

  [[nodiscard]] bool rest_is_unaffected(const slice& kept) const {
    const place_set rest = whole(net).places - kept.places;
    for (const place_id p : wanted.places.places())
      for (const token_count tokens : {0U, 1U, 3U}) {
        featured_model changed = given;
        changed.net.initial[index(p)] = tokens;
        if (const auto other = changed.explore(whole(net));
            other && markings_on(*other, rest) != markings_on(*truth, rest))
          return false;
      }
    return true;
  }
};

void check_reasons(model_slicer& model, const any_slicer<petri_net>& slicer,
                   const node_criterion& wanted, const slice& kept) {
  for (std::uint32_t v = 0; v < num_vertices(model.net()); ++v) {
    const node_id node = model.net().node_of(v);
    const explanation chain = model.why(slicer, wanted, kept, node);
    const auto steps = model.why_not(slicer, wanted, kept, node);
    REQUIRE(chain.empty() != kept.contains(node));
    REQUIRE(steps.empty() == kept.contains(node));
    if (chain.empty())
      continue;
    const bool runs_forward = slicer.name() == "impact";
    REQUIRE((chain.front().to_next == relation::watched_by ||
             (runs_forward ? chain.back() : chain.front()).node == node));
  }
}

std::string reasons_against(const petri_net& net, const any_slicer<petri_net>& slicer,
                            const char* list, const char* node) {
  constexpr auto names =
      std::to_array({"unrelated", "guards_irrelevant", "only_reads", "wrong_direction", "unreached",
                     "leads_to_dead", "not_needed", "unaffected"});
  model_slicer model(net);
  const auto wanted = node_criterion::of(parse_wanted_nodes(net, list));
  std::string text;
  for (const exclusion_step& step :
       model.why_not(slicer, wanted, model(slicer, wanted).value(), node_named(net, node))) {
    text.append(text.empty() ? "" : ", ").append(names.at(static_cast<std::size_t>(step.cause)));
    if (step.other)
      text.append(" ").append(step.other->is_place() ? net.id(step.other->place())
                                                     : net.id(step.other->transition()));
  }
  return text;
}

} // namespace

TEST_CASE("a model's slices keep what they guarantee") {
  using enum feature_kind;
  const feature_kind kind = GENERATE(plain, resets, guards, varying_weights, priorities, levels,
                                     intervals, intervals_and_priorities, stopwatches, races, ages);
  std::size_t smaller = 0;
  std::size_t wrong_without_features = 0;
  for (unsigned seed = 0; seed < test::seed_count(300); ++seed) {
    const featured_case each(seed, kind);
    if (!each.truth)
      continue;
    model_slicer model = each.opened.slicer();
    for (const auto& slicer : slicer_registry(builtin_slicers<petri_net>().add(impact{}))) {
      CAPTURE(kind, seed, slicer.name(), test::describe(each.net));
      const auto found = model(slicer, each.wanted);
      if (!found.known())
        continue;
      REQUIRE(each.wanted.transitions.is_subset_of(found.value().transitions));
      REQUIRE(each.holds(model.guarantee_of(slicer), found.value()));
      if (seed % 8 == 0)
        check_reasons(model, slicer, each.wanted, found.value());
    }
    smaller += model(rakow_ctl{}, each.wanted).value().transitions != whole(each.net).transitions
                   ? 1U
                   : 0U;
    wrong_without_features += each.holds(guarantee::slice_markings,
                                         model_slicer(each.net)(rakow_ctl{}, each.wanted).value())
                                  ? 0U
                                  : 1U;
  }
  CAPTURE(kind);
  CHECK(smaller > test::seed_count(300) / 3);
  // So the oracle can tell, and the further nodes are needed. Fewer seeds may hold no such case.
  if (test::seed_count(300) >= 300)
    CHECK((wrong_without_features == 0) == (kind == plain));
}

TEST_CASE("a place is in an impact slice exactly if its rakow_ctl slice meets the criterion") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    test::dice roll(seed);
    const petri_net net = test::to_net(test::random_model(roll));
    const auto source = detail::to_id<place_id>(roll.below(net.place_count()));
    slice_engine engine(net);
    const slice affected = impact{}(engine, {source});
    for (const place_id p : places(net))
      REQUIRE(affected.contains(p) == rakow_ctl{}(engine, {p}).contains(source));
    for (const transition_id t : transitions(net))
      REQUIRE(affected.contains(t) !=
              (engine.with_guards({{}, {t}}).places & affected.places).empty());
  }
  CHECK_THROWS_AS(builtin_slicers<petri_net>().at("impact"), input_error);
}

TEST_CASE("a transition stands for its guards, wanted as its firing needs them") {
  const petri_net net = test::make_net(
      "a=1 b c=1 d e x; fill: a -> b; drain: b -> e; open: c -> ; shut: d -> c; x: b !c -> x");
  const auto sliced = [&](const any_slicer<petri_net>& slicer, const char* list) {
    return test::describe(
        net, model_slicer(net)(slicer, node_criterion::of(parse_wanted_nodes(net, list))).value());
  };
  CHECK(sliced(rakow_safety{}, "transition:x") == "a b c d, fill open shut x");
  CHECK(sliced(llorens{}, "transition:x") == "a b c, fill open x");
  CHECK(sliced(rakow_ctl{}, "transition:x") == "a b c d, fill drain open shut x");
  CHECK(sliced(rakow_safety{}, "x") == "a b c d x, fill open shut x");
  CHECK(sliced(impact{}, "drain") == "b e x, drain x");
  CHECK_THROWS_WITH(parse_wanted_nodes(net, "drian"), test::mentions("drain"));
  CHECK_THROWS_AS(model_slicer(net, {.levels = {0, 1}}), input_error);
}

TEST_CASE("why a node is not in a slice") {
  const petri_net net =
      test::make_net("a=1 b=1 c=1 d q far=1 log; one: a -> q; two: b -> q; dead: c d -> q; feed: "
                     "far -> c; look: a -> a log; waste: a -> ; idle: log -> ");
  CHECK(reasons_against(net, rakow_safety{}, "q", "look") == "only_reads a");
  CHECK(reasons_against(net, rakow_safety{}, "q", "waste") == "wrong_direction a");
  CHECK(reasons_against(net, rakow_safety{}, "q", "log") == "guards_irrelevant idle, unrelated");
  CHECK(reasons_against(net, llorens{}, "q", "dead") == "unreached d");
  CHECK(reasons_against(net, llorens_maximal{}, "q", "feed") == "leads_to_dead dead");
  CHECK(reasons_against(net, llorens_minimal{}, "q", "two") == "not_needed");
  CHECK(reasons_against(net, impact{}, "q", "a") == "unaffected");
  CHECK(reasons_against(net, rakow_ctl{}, "q", "waste").empty());
}

TEST_CASE("a neighbourhood follows arcs either way") {
  const petri_net net = test::make_net("a b c d; t: a -> b; u: !b -> c; v: c -> ");
  const auto near = [&](std::size_t depth, const net_features& features = {}) {
    return test::describe(net, neighbourhood(net, place_id{1}, depth, features));
  };
  CHECK(near(1) == "b, t u");
  CHECK(near(2) == "a b c, t u");
  CHECK(near(1000) == "a b c, t u v");
  CHECK(near(2, {.resets = {{place_id{3}, transition_id{0}}}}) == "a b c d, t u");
  CHECK(neighbourhood(net, place_id{1}, 9, {}, 2).size() == 2);
}

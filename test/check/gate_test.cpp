// SPDX-License-Identifier: BSL-1.0
// The gate in front of the techniques, and the searches on a firing rule that is not the plain one.
#include "support/catch.hpp"
#include "support/checking.hpp"
#include "support/model.hpp"

#include <pnslice/checking.hpp>
#include <pnslice/explore/detail/search/best_first_search.hpp>
#include <pnslice/explore/detail/search/explorer.hpp>
#include <pnslice/explore/detail/temporal/ctl_evaluator.hpp>
#include <pnslice/explore/detail/temporal/product_search.hpp>
#include <pnslice/logic/detail/tableau.hpp>

#include <algorithm>
#include <set>

using namespace pnslice;
using test::mentions;

namespace {

/// Answers with the number of the model's priority rules, and notes each start.
template <bool Declares>
struct rule_counter {
  static constexpr std::string_view name = "rule_counter";
  static constexpr feature_set handles =
      Declares ? feature_set{feature::priorities} : feature_set{};
  int* starts;

  std::unique_ptr<job> start(problem& asked, budget& /*meter*/) const {
    ++*starts;
    asked.settle(0, {wide_int(asked.source()->features().priorities.size())});
    return nullptr;
  }
};

/// A transition with an odd number fires only while none with an even one can.
class evens_first : public detail::navigator {
public:
  static constexpr bool is_plain = false;
  using navigator::navigator;

  [[nodiscard]] std::span<const std::uint32_t> steps() {
    steps_.assign(here().enabled().begin(), here().enabled().end());
    if (std::ranges::any_of(steps_, [](std::uint32_t t) { return t % 2 == 0; }))
      std::erase_if(steps_, [](std::uint32_t t) { return t % 2 != 0; });
    return steps_;
  }

private:
  std::vector<std::uint32_t> steps_;
};

/// The same rule, on the graph that brute force has made.
std::set<std::size_t> keep_evens_first(test::state_graph& graph) {
  for (auto& steps : graph.steps)
    if (std::ranges::any_of(steps, [](const auto& each) { return each.transition % 2 == 0; }))
      std::erase_if(steps, [](const auto& each) { return each.transition % 2 != 0; });
  std::set<std::size_t> reached{0};
  for (std::vector<std::size_t> open{0}; !open.empty();) {
    const std::size_t state = open.back();
    open.pop_back();
    for (const auto& each : graph.steps[state])
      if (reached.insert(each.target).second)
        open.push_back(each.target);
  }
  return reached;
}

} // namespace

TEST_CASE("only a technique that declares all of a model's features is started on it") {
  const std::string ranked = "pl p (1) tr a p -> q tr b p -> r pr a > b";
  int starts = 0;
  check_options options;
  options.builtin.techniques.emplace_back(rule_counter<false>{&starts});
  // Whether `b` can fire in the initial marking depends on the feature.
  for (const char* asked : {"FIREABLE(b)", "EF q = 1 AND EF r = 1"})
    CHECK(test::text_of(check(pnslice::model(ranked), asked, options)) == "FALSE");
  CHECK(starts == 0);

  options.builtin.techniques.emplace_back(rule_counter<true>{&starts});
  CHECK(test::text_of(check(pnslice::model(ranked), "MAX(r)", options)) == "1");
  CHECK(test::text_of(check(pnslice::model(ranked + " tr c [1,2] q ->"), "MAX(r)", options)) ==
        "0");
  CHECK(starts == 1);
}

TEST_CASE("the searches agree with brute force under another firing rule") {
  std::size_t restricted = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    test::dice roll(seed);
    const test::model matrices = test::random_machines(roll);
    std::optional<test::state_graph> graph = test::explore(matrices, 150);
    if (!graph)
      continue;
    const std::set<std::size_t> reached = keep_evens_first(*graph);
    restricted += reached.size() < graph->states.size() ? 1U : 0U;
    const petri_net net = test::to_net(matrices);
    const detail::compact_net compact(net, whole(net));
    budget meter(limits{});

    detail::basic_explorer<evens_first> all(compact, meter);
    all.run([](const auto& /*node*/) { return true; });
    CHECK(all.states().size() == reached.size());

    const formula goal = over_places(net, test::random_condition(roll, matrices));
    const detail::predicate wanted(compact, goal);
    CHECK(detail::best_first_search<evens_first>(compact, wanted, true, meter)
              .run(1U << 30U)
              .has_value() == test::evaluate(matrices, *graph, formula::reachable(goal))[0]);

    const formula ctl = over_places(net, test::random_ctl(roll, matrices));
    CHECK(detail::ctl_evaluator<evens_first>(compact, ctl, true, meter).run(1U << 30U) ==
          test::evaluate(matrices, *graph, ctl)[0]);

    const formula ltl = over_places(net, test::random_ltl(roll, matrices));
    const detail::path_formula violated(!ltl);
    detail::lazy_graph<evens_first> markings(compact, ltl, true, meter);
    const detail::letter_reader atoms(compact, violated, meter);
    detail::product_search<evens_first> product(
        markings, atoms, detail::tableau(violated, meter).run(1U << 30U).value(), true, meter);
    CHECK(product.run(1U << 30U).has_value() != test::holds_on_all_runs(matrices, *graph, ltl));
  }
  CHECK(restricted > 20);
}

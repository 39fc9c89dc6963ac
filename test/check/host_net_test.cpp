// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random_task.hpp"

#include <pnslice/check/embedded_checker.hpp>
#include <pnslice/check/state_space.hpp>
#include <pnslice/io/write.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/workflow/check_reduced.hpp>

using namespace pnslice;

namespace {

/// The least that a host must offer.
struct matrix_net {
  const test::model* matrices;

  [[nodiscard]] std::size_t place_count() const { return matrices->places(); }
  [[nodiscard]] std::size_t transition_count() const { return matrices->transitions(); }
  [[nodiscard]] token_count initial_tokens(place_id p) const { return matrices->initial[index(p)]; }
  void for_each_input(transition_id t, auto visit) const { scan(matrices->input[index(t)], visit); }
  void for_each_output(transition_id t, auto visit) const {
    scan(matrices->output[index(t)], visit);
  }
  void for_each_inhibitor(transition_id t, auto visit) const {
    scan(matrices->inhibitor[index(t)], visit);
  }

  static void scan(const marking& row, auto& visit) {
    for (std::size_t p = 0; p < row.size(); ++p)
      if (row[p] != 0)
        visit(detail::to_id<place_id>(p), row[p]);
  }
};

} // namespace

TEST_CASE("a host's own net is checked, reduced and written") {
  for (unsigned seed = 0; seed < 120; ++seed) {
    const auto task = test::make_task(seed);
    if (!task)
      continue;
    CAPTURE(seed);
    const matrix_net net{&task->net};
    const auto found = check_reduced(embedded_checker{}, net, task->formula);
    CHECK(test::text_of(found) == task->expected);
    if (fragment_of(task->formula) == fragment::reachability &&
        has_witness(task->formula, task->expected == "TRUE"))
      CHECK(holds_in(net, replay(net, found.value().witness.value()), goal_of(task->formula).goal));
    CHECK(test::text_of(embedded_checker{}.check(net, task->formula)) == task->expected);
    const reduced_net small = reduce(net, task->formula);
    CHECK(test::naive_answer(test::to_model(small.net), small.formula) == task->expected);
    CHECK(test::to_model(test::parse(format_net(net)).net) == task->net);
    CHECK(build_state_space(net, storage_profile::rs).value().state_count() ==
          explore(task->net).value().states.size());
  }
}

TEST_CASE("formulas combine with operators, and a run is cut at its goal") {
  const petri_net net = test::make_net("p=3; t: p -> q");
  const formula some = parse_formula(net, "q > 0");
  const formula goal = (some && !parse_formula(net, "p > 1")) || formula::deadlock();
  CHECK(format_formula(net, goal) ==
        format_formula(net, parse_formula(net, "(q > 0 AND NOT p > 1) OR DEADLOCK")));
  CHECK(cut_at_goal(net, goal, parse_sequence(net, "t,t,t")).size() == 2);
  CHECK(has_witness(formula::invariant(some), false));
  CHECK_FALSE(has_witness(formula::invariant(some), true));
  CHECK_THROWS_AS(goal_of(some), input_error);
  CHECK_THROWS_AS(holds_in(net, initial_marking(net), formula::reachable(some)), input_error);
}

// SPDX-License-Identifier: BSL-1.0
#include "support/formula_set.hpp"

#include "support/catch.hpp"
#include "support/random_task.hpp"
#include "support/techniques.hpp"

#include <pnslice/logic/text.hpp>

#include <cstddef>
#include <optional>

namespace test {

std::optional<formula_set> formula_set::random(unsigned seed) {
  using pnslice::formula;
  dice roll(seed);
  formula_set made{random_net(roll), {}, {}};
  const auto graph = explore(made.net);
  if (!graph)
    return std::nullopt;
  for (int i = 0; i < 2; ++i) {
    for (const formula& f :
         {formula::reachable(random_condition(roll, made.net)),
          formula::invariant(random_condition(roll, made.net, 3)), random_ctl(roll, made.net),
          formula::maximum(
              {{pnslice::detail::to_id<pnslice::place_id>(roll.below(made.net.places()))}})}) {
      made.formulas.push_back(f);
      made.expected.push_back(naive_answer(made.net, f).value());
    }
    made.formulas.push_back(random_ltl(roll, made.net));
    made.expected.emplace_back(holds_on_all_runs(made.net, *graph, made.formulas.back()) ? "TRUE"
                                                                                         : "FALSE");
  }
  return made;
}

void formula_set::require_right(std::size_t position,
                                const pnslice::answer<pnslice::verdict>& found) const {
  const pnslice::formula& f = formulas.at(position);
  CAPTURE(describe(to_net(net)), format_formula(to_net(net), f));
  REQUIRE(text_of(found) == expected.at(position));
  if (fragment_of(f) == pnslice::fragment::reachability &&
      has_witness(f, expected[position] == "TRUE"))
    REQUIRE(reaches(net, found.value().witness.value(), goal_of(f).goal));
}

} // namespace test

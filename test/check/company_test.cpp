// SPDX-License-Identifier: BSL-1.0
// An answer does not depend on what is asked with it.
#include "support/catch.hpp"
#include "support/coloured_model.hpp"
#include "support/random_task.hpp"
#include "support/techniques.hpp"

#include <pnslice/io/coloured_document.hpp>

#include <array>

using namespace pnslice;

namespace {

question random_question(test::dice& roll, const test::model& net) {
  using enum net_property;
  constexpr std::array behavioural{
      safe,       bounded,       k_bounded,   bcf,  bicf,          weakly_live,         persistent,
      reversible, strongly_live, simply_live, safe, deadlock_free, backwards_persistent};
  switch (roll.below(8)) {
  case 0:
    return static_cast<net_property>(roll.below(detail::property_names.size()));
  case 1:
    return static_cast<examination>(
        roll.between(0, static_cast<std::size_t>(examination::stable_marking)));
  case 2:
    return random_ctl(roll, net, 2);
  case 3:
    return roll.one_in(2) ? random_ltl(roll, net) : formula::reachable(random_condition(roll, net));
  default:
    return behavioural.at(roll.below(behavioural.size()));
  }
}

/// On a bounded net every answer must be the same; on another, one may stay unknown.
void compare_with_alone(test::dice& roll, const petri_net& net, const coloured_net* coloured,
                        bool is_bounded) {
  const test::model nodes = test::to_model(net);
  std::vector<question> questions;
  std::vector<formula> formulas;
  std::vector<std::size_t> formula_positions;
  for (std::size_t left = roll.between(2, 9); left != 0; --left) {
    const question asked = random_question(roll, nodes);
    if (const formula* const f = std::get_if<formula>(&asked)) {
      if (coloured != nullptr && detail::mentions(*f, formula::op::initial))
        continue;
      formulas.push_back(*f);
      formula_positions.push_back(questions.size());
    }
    questions.push_back(asked);
  }
  const portfolio tool{.options = {.work_budget = is_bounded ? ~std::uint64_t{0} : 1'000'000,
                                   .threads = roll.one_in(4) ? 2U : 1U}};
  const auto ask = [&](std::span<const question> some, const portfolio::answer_observer& see) {
    return coloured != nullptr ? tool.check_coloured(*coloured, some, {}, see)
                               : tool.check_all(net, some, {}, see);
  };
  std::vector<answer<verdict>> alone;
  alone.reserve(questions.size());
  for (const question& each : questions)
    alone.push_back(ask({&each, 1}, {}).at(0));
  std::size_t seen = 0;
  const auto compare = [&](std::size_t i, const answer<verdict>& found) {
    ++seen;
    CAPTURE(i, test::text_of(found), test::text_of(alone[i]));
    if (found.known() && alone[i].known())
      CHECK((found.value().value == alone[i].value().value));
    else if (is_bounded)
      CHECK(found.known() == alone[i].known());
  };
  const auto together = ask(questions, compare);
  for (std::size_t i = 0; i < together.size(); ++i)
    compare(i, together[i]);
  const auto compare_formula = [&](std::size_t i, const answer<verdict>& found,
                                   const limits& /*left*/) {
    compare(formula_positions[i], found);
  };
  coloured != nullptr ? tool.check_each(*coloured, formulas, {}, compare_formula)
                      : tool.check_each(net, formulas, {}, compare_formula);
  CHECK(seen == 2 * questions.size() + formulas.size());
}

} // namespace

TEST_CASE("a question about a plain net gets the same answer in any company") {
  for (unsigned seed = 0; seed < test::seed_count(200); ++seed) {
    test::dice roll(seed);
    const test::model model = test::random_net(roll);
    const petri_net net = seed % 3 == 0 ? test::with_repeated_labels(to_net(model)) : to_net(model);
    CAPTURE(seed, test::describe(net));
    compare_with_alone(roll, net, nullptr, explore(model).has_value());
  }
}

TEST_CASE("a question about a coloured net gets the same answer in any company") {
  for (unsigned seed = 0; seed < test::seed_count(200); ++seed) {
    test::dice roll(seed);
    const test::coloured_model given = test::coloured_model::random(roll);
    const coloured_document document(given.pnml);
    CAPTURE(seed, given.pnml);
    compare_with_alone(roll, document.net().shape(), &document.net(),
                       explore(given.unfolded, 250).has_value());
  }
}

// SPDX-License-Identifier: BSL-1.0
// Brute force cannot list an unbounded net, so the oracle here is a Karp-Miller tree.
#include "reduce/patterns.hpp"
#include "support/catch.hpp"
#include "support/random_task.hpp"

#include <pnslice/logic/condition.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/reduce/builtin_rules.hpp>
#include <pnslice/reduce/reduce.hpp>

#include <set>

using namespace pnslice;

namespace {

constexpr token_count very_many = 1'000'000;

/// Adds the markings below the end of the path. False if they are too many.
bool grow_tree(const test::model& net, std::vector<marking>& path, std::set<marking>& nodes) {
  if (!nodes.insert(path.back()).second)
    return true;
  for (std::size_t t = 0; t < net.transitions(); ++t) {
    std::optional<marking> next = net.fired(path.back(), t);
    if (!next)
      continue;
    for (token_count& tokens : *next)
      tokens = tokens > very_many / 2 ? very_many : tokens;
    for (const marking& earlier : path)
      if (std::ranges::equal(earlier, *next, std::less_equal{}))
        for (std::size_t p = 0; p < net.places(); ++p)
          (*next)[p] = earlier[p] < (*next)[p] ? very_many : earlier[p];
    path.push_back(*next);
    if (nodes.size() > 300 || !grow_tree(net, path, nodes))
      return false;
    path.pop_back();
  }
  return true;
}

std::optional<std::set<marking>> covering_set(const test::model& net) {
  std::vector<marking> path{net.initial};
  std::set<marking> nodes;
  return grow_tree(net, path, nodes) ? std::optional(nodes) : std::nullopt;
}

/// Requires a formula that more tokens cannot make false, or a sum without negative factors.
token_count covered_value(const petri_net& net, const std::set<marking>& nodes, const formula& f) {
  token_count best = 0;
  for (const marking& tokens : nodes) {
    if (f.kind() != formula::op::maximum) {
      best |= holds_in(net, tokens, f.operands().empty() ? f : goal_of(f).goal) ? 1U : 0U;
      continue;
    }
    wide_int sum = f.constant();
    for (const term& each : f.terms())
      sum += wide_int{each.factor} * tokens[index(each.place)];
    best = std::max(best, std::min(very_many, static_cast<token_count>(sum)));
  }
  return best;
}

formula random_covering_question(test::dice& roll, const test::model& net) {
  const auto place = [&] { return detail::to_id<place_id>(roll.below(net.places())); };
  const auto atom = [&] {
    return roll.one_in(3)
               ? formula::fireable(detail::to_id<transition_id>(roll.below(net.transitions())))
               : formula::compare({{place()}}, comparison::at_least, roll.between(1, 4));
  };
  if (roll.one_in(3))
    return formula::maximum({{place()}, {place()}});
  const formula first = atom();
  return formula::reachable(roll.one_in(3) ? first || atom() : first && atom());
}

} // namespace

TEST_CASE("reduction keeps the bounds and the coverable goals of unbounded nets") {
  reduce_options editing;
  std::erase_if(editing.rules,
                [](const any_rule& rule) { return rule.name().ends_with("_conditions"); });
  unsigned compared = 0;
  unsigned negative = 0;
  for (unsigned seed = 0; seed < test::full_seed_count(2500); ++seed) {
    test::dice roll(seed);
    test::model model =
        seed % 2 == 0 ? test::random_reducible_model(roll) : test::random_model(roll);
    for (marking& row : model.inhibitor)
      std::ranges::fill(row, 0);
    const auto nodes = covering_set(model);
    if (!nodes || model.transitions() == 0 ||
        std::ranges::none_of(*nodes, [](const marking& tokens) {
          return std::ranges::count(tokens, very_many) != 0;
        }))
      continue;
    const petri_net net = to_net(model);
    for (const reduce_options& options : {reduce_options{}, editing}) {
      const formula f = random_covering_question(roll, model);
      const reduced_net small = reduce(net, f, {}, options);
      CAPTURE(seed, test::describe(net), format_formula(net, f), test::describe(small.net),
              format_formula(small.net, small.formula));
      const token_count expected = covered_value(net, *nodes, f);
      if (const auto left = covering_set(test::to_model(small.net))) {
        REQUIRE(covered_value(small.net, *left, small.formula) == expected);
        ++compared;
        negative += expected == 0 ? 1U : 0U;
      }
    }
  }
  CHECK(compared > 1000);
  CHECK(negative > 100);
}

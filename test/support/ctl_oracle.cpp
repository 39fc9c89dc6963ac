// SPDX-License-Identifier: BSL-1.0
#include "support/checking.hpp"

#include <algorithm>

namespace test {
namespace {

using pnslice::formula;
using op = formula::op;
using truths = std::vector<bool>;

bool atom_holds(const model& net, const marking& tokens, const formula& f) {
  if (f.kind() == op::fireable)
    return net.fired(tokens, index(f.transition())).has_value();
  if (f.kind() == op::initial)
    return tokens == net.initial;
  if (f.kind() == op::deadlock) {
    for (std::size_t t = 0; t < net.transitions(); ++t)
      if (net.fired(tokens, t))
        return false;
    return true;
  }
  if (f.kind() != op::compare)
    return f.kind() == op::truth;
  pnslice::wide_int excess = -f.constant();
  for (const pnslice::term& each : f.terms())
    excess += pnslice::wide_int{each.factor} * tokens[index(each.place)];
  const std::array outcomes{
      excess<0, excess <= 0, excess == 0, excess != 0, excess >= 0, excess> 0};
  return outcomes.at(static_cast<std::size_t>(f.how()));
}

truths evaluate_path(const model& net, const state_graph& graph, bool some, const formula& path) {
  const std::size_t count = graph.states.size();
  const auto then = [&](const truths& holds, std::size_t state) {
    return std::ranges::any_of(graph.steps[state], [&](const auto& step) {
             return holds[step.target] == some;
           }) == some;
  };
  const truths last = evaluate(net, graph, path.operands().back());
  const bool is_least = path.kind() == op::eventually || path.kind() == op::until;
  const truths first =
      path.operands().size() == 2 ? evaluate(net, graph, path.operand(0)) : truths(count, is_least);
  truths holds(count, !is_least);
  for (truths before; std::exchange(before, holds) != holds;) {
    for (std::size_t state = count; state-- > 0;) {
      const bool dead = graph.steps[state].empty();
      if (path.kind() == op::next)
        holds[state] = then(last, state);
      else if (is_least)
        holds[state] = last[state] || (first[state] && !dead && then(holds, state));
      else
        holds[state] = last[state] && (first[state] || dead || then(holds, state));
    }
  }
  return holds;
}

} // namespace

truths evaluate(const model& net, const state_graph& graph, const formula& f) {
  if (f.kind() == op::exists || f.kind() == op::for_all)
    return evaluate_path(net, graph, f.kind() == op::exists, f.operand());
  truths holds;
  for (const marking& tokens : graph.states)
    holds.push_back(f.operands().empty() ? atom_holds(net, tokens, f)
                                         : f.kind() != op::disjunction);
  for (const formula& each : f.operands()) {
    const truths part = evaluate(net, graph, each);
    for (std::size_t state = 0; state < holds.size(); ++state)
      holds[state] = f.kind() == op::disjunction
                         ? holds[state] || part[state]
                         : holds[state] && part[state] != (f.kind() == op::negation);
  }
  return holds;
}

formula random_condition(dice& roll, const model& net, std::size_t depth) {
  if (depth > 0 && !roll.one_in(4)) {
    const formula both(
        roll.one_in(3) ? op::disjunction : op::conjunction,
        {random_condition(roll, net, depth - 1), random_condition(roll, net, depth - 1)});
    return roll.one_in(5) ? !both : both;
  }
  if (roll.one_in(12))
    return roll.one_in(3) ? formula::initial() : formula::deadlock();
  if (roll.one_in(4))
    return formula::fireable(
        pnslice::detail::to_id<pnslice::transition_id>(roll.below(net.transitions())));
  std::vector<pnslice::term> terms(roll.one_in(3) ? roll.between(2, 3) : 1);
  for (pnslice::term& each : terms)
    each = {pnslice::detail::to_id<pnslice::place_id>(roll.below(net.places())),
            roll.one_in(3) ? static_cast<int>(roll.below(6)) - 3 : 1};
  const auto how = static_cast<pnslice::comparison>(roll.below(6));
  return formula::compare(terms, how,
                          roll.one_in(4) ? static_cast<int>(roll.below(9)) - 4
                                         : static_cast<int>(roll.below(2)));
}

formula random_ctl(dice& roll, const model& net, std::size_t depth) {
  if (depth == 0)
    return random_condition(roll, net, roll.below(2));
  const auto inner = [&] { return random_ctl(roll, net, roll.one_in(3) ? 0 : depth - 1); };
  if (roll.one_in(4))
    return roll.one_in(3)
               ? !inner()
               : formula(roll.one_in(2) ? op::conjunction : op::disjunction, {inner(), inner()});
  const op path =
      std::array{op::next, op::eventually, op::always, op::until, op::release}.at(roll.below(5));
  const formula body =
      path >= op::until ? formula(path, {inner(), inner()}) : formula(path, {inner()});
  return {roll.one_in(2) ? op::exists : op::for_all, {body}};
}

} // namespace test

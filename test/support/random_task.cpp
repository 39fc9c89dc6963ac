// SPDX-License-Identifier: BSL-1.0
#include "support/random_task.hpp"

#include <pnslice/logic/analysis.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace test {
namespace {

pnslice::formula random_bound(dice& roll, const model& net) {
  std::vector<pnslice::term> terms(roll.between(1, 3));
  const bool plain = roll.one_in(2);
  for (pnslice::term& each : terms)
    each = {pnslice::detail::to_id<pnslice::place_id>(roll.below(net.places())),
            plain ? 1 : static_cast<int>(roll.below(5)) - 1};
  return pnslice::formula::maximum(terms, plain ? 0 : static_cast<int>(roll.below(5)) - 1);
}

pnslice::formula formula_of_class(unsigned number, dice& roll, const model& net) {
  using pnslice::formula;
  if (number == 0)
    return roll.one_in(2) ? formula::reachable(random_condition(roll, net))
                          : formula::invariant(random_condition(roll, net));
  if (number == 1)
    return random_bound(roll, net);
  if (number == 2)
    return roll.one_in(2) ? formula::reachable(formula::deadlock())
                          : formula::invariant(!formula::deadlock());
  const auto wanted = std::array{pnslice::fragment::nested_reachability,
                                 pnslice::fragment::ctl_without_next, pnslice::fragment::ctl}
                          .at(number - 3);
  for (;;)
    if (formula f = random_ctl(roll, net, roll.between(1, 3)); fragment_of(f) == wanted)
      return f;
}

} // namespace

std::optional<std::string> naive_answer(const model& net, const pnslice::formula& f,
                                        std::size_t most) {
  const auto graph = explore(net, most);
  if (!graph)
    return std::nullopt;
  if (f.kind() != pnslice::formula::op::maximum)
    return evaluate(net, *graph, f)[0] ? "TRUE" : "FALSE";
  std::optional<pnslice::wide_int> greatest;
  for (const marking& tokens : graph->states) {
    pnslice::wide_int sum = f.constant();
    for (const pnslice::term& each : f.terms())
      sum += pnslice::wide_int{each.factor} * tokens[index(each.place)];
    greatest = std::max(greatest, std::optional(sum));
  }
  return fmt::format("{}", *greatest);
}

std::optional<random_task> make_task(unsigned seed, bool with_inhibitors) {
  constexpr unsigned classes = 6;
  dice roll(seed);
  model net = roll.one_in(2) ? random_model(roll, 6, 6) : random_machines(roll);
  if (!with_inhibitors)
    std::ranges::fill(net.inhibitor, marking(net.places()));
  const pnslice::formula f = formula_of_class(seed % classes, roll, net);
  const auto expected = naive_answer(net, f);
  return expected ? std::optional(random_task{net, f, *expected}) : std::nullopt;
}

unsigned full_seed_count(unsigned usual) {
  const char* const given = std::getenv("PNSLICE_SEEDS");
  return given != nullptr ? static_cast<unsigned>(std::stoul(given)) : usual;
}

unsigned seed_count(unsigned usual) {
  return full_seed_count(PNSLICE_SANITIZED == 0 ? usual : usual / 10);
}

} // namespace test

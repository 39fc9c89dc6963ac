// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/token_game.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/io/detail/writing/written_ids.hpp>
#include <pnslice/logic/formula.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

// The contest's XML can ask only for the bound of a plain sum of places. Any other sum gets a place
// that counts it.
namespace pnslice::detail {

struct net_and_formula {
  petri_net net;
  pnslice::formula formula;
};

/// Whether a few seeded runs meet a marking in which the sum is not negative.
[[nodiscard]] inline bool is_seen_to_reach_zero(const petri_net& net, const formula& bound) {
  constexpr std::size_t most_work = 4'000'000;
  const std::size_t steps = std::min<std::size_t>(200, most_work / 64 / (1 + net.arc_count()));
  for (std::uint64_t seed = 0; seed < 64; ++seed) {
    marking tokens = initial_marking(net);
    const auto is_there = [&] {
      wide_int sum = bound.constant();
      for (const term& each : bound.terms())
        sum += wide_int{each.factor} * tokens[index(each.place)];
      return sum >= 0;
    };
    if (is_there())
      return true;
    marking last = tokens;
    for (const transition_id t : random_run(net, last, steps, seed))
      if (fire(net, tokens, t); is_there())
        return true;
  }
  return false;
}

[[nodiscard]] inline token_count as_tokens(wide_int count) {
  if (count > most_tokens)
    throw token_overflow("the sum does not fit on a place");
  return static_cast<token_count>(count);
}

/// Adds a place that always holds the terms of this sign. It never blocks a transition.
inline place_id add_counter(net_builder& builder, const petri_net& net, const formula& bound,
                            int sign, const std::string& id) {
  wide_int tokens = std::max<wide_int>(sign * bound.constant(), 0);
  std::vector<wide_int> effects(net.transition_count());
  for (const term& each : bound.terms()) {
    const wide_int factor = std::max<wide_int>(wide_int{sign} * each.factor, 0);
    tokens += factor * net.initial_tokens(each.place);
    net.for_each_producer(each.place, [&](transition_id t, token_count weight) {
      effects[index(t)] += factor * weight;
    });
    net.for_each_consumer(each.place, [&](transition_id t, token_count weight) {
      effects[index(t)] -= factor * weight;
    });
  }
  const place_id counter = builder.add_place(id, as_tokens(tokens));
  for (const transition_id t : transitions(net)) {
    builder.add_arc(t, counter, as_tokens(std::max<wide_int>(effects[index(t)], 0)));
    builder.add_arc(counter, t, as_tokens(std::max<wide_int>(-effects[index(t)], 0)));
  }
  return counter;
}

/// A net and a plain bound with the same value. Nothing if that may be negative or is too large.
[[nodiscard]] inline std::optional<net_and_formula> bound_as_place(const petri_net& net,
                                                                   const formula& bound) try {
  if (!is_seen_to_reach_zero(net, bound))
    return std::nullopt;
  const written_ids ids(net, [](std::string_view /*id*/) { return true; });
  net_builder builder = copy_of(net);
  place_id result = add_counter(builder, net, bound, 1, ids.unused("bound_sum"));
  if (bound.constant() < 0 ||
      std::ranges::any_of(bound.terms(), [](const term& each) { return each.factor < 0; })) {
    // At any time the net may stop. Its debt is then paid off, and what is left is counted.
    const place_id credit = result;
    const place_id debt = add_counter(builder, net, bound, -1, ids.unused("bound_debt"));
    const place_id running = builder.add_place(ids.unused("bound_running"), 1);
    result = builder.add_place(ids.unused("bound_result"));
    for (const transition_id t : transitions(net))
      builder.add_read_arc(running, t);
    builder.add_arc(running, builder.add_transition(ids.unused("bound_stop")));
    const transition_id pay = builder.add_transition(ids.unused("bound_pay"));
    const transition_id count = builder.add_transition(ids.unused("bound_count"));
    for (const transition_id t : {pay, count}) {
      builder.add_inhibitor_arc(running, t);
      builder.add_arc(credit, t);
    }
    builder.add_arc(debt, pay);
    builder.add_inhibitor_arc(debt, count);
    builder.add_arc(count, result);
  }
  return net_and_formula{std::move(builder).build(), formula::maximum({{result}})};
} catch (const token_overflow&) {
  return std::nullopt;
}

} // namespace pnslice::detail

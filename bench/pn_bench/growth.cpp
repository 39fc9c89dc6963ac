// SPDX-License-Identifier: BSL-1.0
// Tasks whose cost must grow with the net and not with its square.
#include "harness.hpp"

#include <pnslice/check/embedded_checker.hpp>
#include <pnslice/core/token_game.hpp>
#include <pnslice/graph/net_builder.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/slice/llorens_minimal.hpp>
#include <pnslice/workflow/check_reduced.hpp>

namespace bench {
namespace {

using pnslice::petri_net;
using pnslice::place_id;

constexpr std::size_t few_places = 4'000;
constexpr std::size_t many_places = 40'000;

petri_net chain_of_places(std::size_t count) {
  return chain(2 * (count - 1));
}

petri_net ring(std::size_t count) {
  pnslice::net_builder builder;
  for (std::size_t i = 0; i < count; ++i)
    builder.add_place('p' + std::to_string(i), i == 0 ? 1 : 0);
  for (std::size_t i = 0; i < count; ++i) {
    const pnslice::transition_id t = builder.add_transition('t' + std::to_string(i));
    builder.add_arc(pnslice::detail::to_id<place_id>(i), t);
    builder.add_arc(t, pnslice::detail::to_id<place_id>((i + 1) % count));
  }
  return std::move(builder).build();
}

/// Each branch has two places, and the join marks the last place.
petri_net fork_and_join(std::size_t count) {
  pnslice::net_builder builder;
  const pnslice::transition_id fork = builder.add_transition("fork");
  const pnslice::transition_id join = builder.add_transition("join");
  builder.add_arc(builder.add_place("start", 1), fork);
  for (std::size_t i = 1; i < count / 2; ++i) {
    const place_id before = builder.add_place('a' + std::to_string(i));
    const place_id after = builder.add_place('b' + std::to_string(i));
    const pnslice::transition_id t = builder.add_transition('t' + std::to_string(i));
    builder.add_arc(fork, before);
    builder.add_arc(before, t);
    builder.add_arc(t, after);
    builder.add_arc(after, join);
  }
  builder.add_arc(join, builder.add_place("end"));
  return std::move(builder).build();
}

place_id last_place(const petri_net& net) {
  return pnslice::detail::to_id<place_id>(net.place_count() - 1);
}

std::string sum_of_all_places(const petri_net& net, const std::string& blank) {
  const std::string plus = blank + '+' + blank;
  std::string text;
  for (const place_id p : places(net))
    text.append(text.empty() ? "" : plus).append(net.id(p));
  return text + blank + '>' + blank + '0';
}

/// A task that gives up throws, since its time would mean nothing.
void add_tenfold(const std::string& name, petri_net (*make)(std::size_t),
                 const std::function<void(const petri_net&)>& task) {
  add("growth/" + name, [make, task](benchmark::State& state) {
    const petri_net small = make(few_places);
    const petri_net large = make(many_places);
    const auto on_small = [&] { task(small); };
    const auto on_large = [&] { task(large); };
    time_beside(state, on_large, on_small, heap::cold);
    state.counters["heap_ratio"] =
        static_cast<double>(peak_heap(on_large)) / static_cast<double>(peak_heap(on_small));
  });
}

void add_checking(const std::string& name, pnslice::formula (*about)(place_id)) {
  add_tenfold(name + "_chain", chain_of_places, [about](const petri_net& net) {
    benchmark::DoNotOptimize(
        pnslice::embedded_checker{}.check(net, about(last_place(net))).value());
  });
  add_tenfold(name + "_chain_reduced", chain_of_places, [about](const petri_net& net) {
    benchmark::DoNotOptimize(
        check_reduced(pnslice::embedded_checker{}, net, about(last_place(net))).value());
  });
}

} // namespace

void add_growth() {
  add_tenfold("run_ring", ring, [](const petri_net& net) {
    pnslice::marking tokens = initial_marking(net);
    benchmark::DoNotOptimize(random_run(net, tokens, net.place_count(), 0));
  });
  add_checking("bound", [](place_id p) { return pnslice::formula::maximum({{p}}); });
  add_checking("reachability", [](place_id p) {
    return pnslice::formula::reachable(
        pnslice::formula::compare({{p}}, pnslice::comparison::greater, 0));
  });
  const auto shortest_run = [](const petri_net& net) {
    benchmark::DoNotOptimize(
        compute_slice(net, {last_place(net)}, pnslice::llorens_minimal{}).value());
  };
  add_tenfold("llorens_minimal_chain", chain_of_places, shortest_run);
  add_tenfold("llorens_minimal_fork", fork_and_join, shortest_run);
  for (const auto& named : {std::pair("siphons_ring", pnslice::net_property::siphons),
                            std::pair("traps_ring", pnslice::net_property::traps)})
    add_tenfold(named.first, ring, [asked = named.second](const petri_net& net) {
      benchmark::DoNotOptimize(pnslice::embedded_checker{}.check(net, asked).value());
    });

  add_tenfold("parse_sum", ring, [](const petri_net& net) {
    benchmark::DoNotOptimize(parse_formula(net, sum_of_all_places(net, "")));
  });
  add("growth/parse_sum_beside_blanks", [](benchmark::State& state) {
    const petri_net net = ring(many_places);
    const auto parsing = [&](const std::string& blank) {
      return [&net, text = sum_of_all_places(net, blank)] {
        benchmark::DoNotOptimize(parse_formula(net, text));
      };
    };
    time_beside(state, parsing(""), parsing(" "));
  });
}

} // namespace bench

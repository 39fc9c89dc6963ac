// SPDX-License-Identifier: BSL-1.0
#include "slice/random_case.hpp"
#include "support/catch.hpp"

#include <pnslice/slice/batch.hpp>
#include <pnslice/slice/explain.hpp>
#include <pnslice/slice/llorens_maximal.hpp>
#include <pnslice/slice/rakow_ctl.hpp>
#include <pnslice/slice/rakow_safety.hpp>

using namespace pnslice;
using test::random_case;

namespace {

bool is_true(const test::model& net, explanation_step step, node_id next) {
  if (step.node.is_place()) {
    const auto& arcs = step.to_next == relation::input_of ? net.input : net.inhibitor;
    return !next.is_place() && arcs[index(next.transition())][index(step.node.place())] != 0;
  }
  const std::size_t t = index(step.node.transition());
  return next.is_place() &&
         (step.to_next == relation::supplies ? net.output[t][index(next.place())] != 0
                                             : net.lowers(t, index(next.place())));
}

/// The number of transitions on a shortest chain from each transition of the rakow_safety slice.
std::vector<std::size_t> safety_distances(const random_case& given) {
  const test::model& net = given.matrices;
  std::vector<std::size_t> distance(net.transitions());
  std::vector<bool> high(net.places());
  for (const std::size_t p : given.targets)
    high[p] = true;
  std::vector<bool> low = high;
  for (std::size_t round = 1; round <= net.transitions(); ++round) {
    for (std::size_t cell = 0; cell < net.transitions() * net.places(); ++cell)
      if (const std::size_t t = cell / net.places(), p = cell % net.places();
          distance[t] == 0 && ((high[p] && net.raises(t, p)) || (low[p] && net.lowers(t, p))))
        distance[t] = round;
    for (std::size_t cell = 0; cell < net.transitions() * net.places(); ++cell) {
      const std::size_t t = cell / net.places();
      const std::size_t p = cell % net.places();
      high[p] = high[p] || (distance[t] != 0 && net.input[t][p] != 0);
      low[p] = low[p] || (distance[t] != 0 && net.inhibitor[t][p] != 0);
    }
  }
  return distance;
}

} // namespace

TEST_CASE("a batch gives the slices that come one by one") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    random_case given(seed, 200, 120);
    std::vector<criterion> criteria(1);
    for (const place_id p : places(given.net)) {
      criteria.push_back({p});
      criteria.push_back(
          criterion({p}, direction::low)
              .add(detail::to_id<place_id>(given.roll.below(given.net.place_count())),
                   direction::high));
    }
    const slice_batch ctl(given.net, criteria, rakow_ctl{});
    const slice_batch safety(given.net, criteria, rakow_safety{});
    REQUIRE(ctl.size() == criteria.size());
    slice_engine engine(given.net);
    for (std::size_t i = 0; i < criteria.size(); ++i) {
      REQUIRE(ctl[i] == rakow_ctl{}(engine, criteria[i]));
      REQUIRE(safety[i] == rakow_safety{}(engine, criteria[i]));
    }
  }
}

TEST_CASE("every node of a closure has a true and shortest explanation") {
  for (unsigned seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const random_case given(seed, 12, 12);
    slice_engine engine(given.net);
    const auto check_all = [&](const slice& kept, std::optional<backward_rule> rule,
                               bool stays_inside) {
      for (std::uint32_t v = 0; v < num_vertices(given.net); ++v) {
        const node_id node = given.net.node_of(v);
        const explanation chain = explain(engine, given.wanted, kept, node, rule);
        REQUIRE(chain.empty() != kept.contains(node));
        if (chain.empty())
          continue;
        REQUIRE(chain.front().node == node);
        REQUIRE(given.targets.contains(index(chain.back().node.place())));
        for (std::size_t i = 0; i + 1 < chain.size(); ++i)
          REQUIRE((is_true(given.matrices, chain[i], chain[i + 1].node) &&
                   (kept.contains(chain[i].node) || !stays_inside)));
      }
    };
    const slice safety = rakow_safety{}(engine, given.wanted);
    check_all(safety, rakow_safety::rule, true);
    check_all(rakow_ctl{}(engine, given.wanted), rakow_ctl::rule, true);
    check_all(llorens_maximal{}(engine, given.wanted), {}, true);
    check_all(llorens{}(engine, given.wanted), {}, false);
    const auto distance = safety_distances(given);
    for (const transition_id t : transitions(given.net))
      REQUIRE(explain(engine, given.wanted, safety, t, rakow_safety::rule).size() ==
              2 * distance[index(t)]);
  }
}

// SPDX-License-Identifier: BSL-1.0
#include "harness.hpp"

#include <pnslice/slice/batch.hpp>
#include <pnslice/slice/rakow_ctl.hpp>

#include <boost/graph/adjacency_list.hpp>

namespace bench {
namespace {

using namespace pnslice;

struct node {
  node_kind kind = node_kind::transition;
  token_count tokens = 0;
};

struct arc {
  token_count weight = 1;
};

using graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, node, arc>;

graph to_graph(const petri_net& net) {
  graph g(num_vertices(net));
  for (const place_id p : places(net))
    g[net.vertex_of(p)] = {node_kind::place, net.initial_tokens(p)};
  for (auto [at, end] = edges(net); at != end; ++at)
    add_edge(source(*at, net), target(*at, net), {net.weight(*at)}, g);
  return g;
}

/// rakow_ctl as a host would write it for its own graph. Returns the slice's size.
std::size_t slice_by_hand(const graph& g, std::vector<std::size_t> queue) {
  std::vector<char> kept(num_vertices(g));
  std::vector<token_count> effect(num_vertices(g));
  std::size_t transitions = 0;
  const auto keep_if_changing = [&](std::size_t t) {
    if (std::exchange(effect[t], 0) == 0)
      return;
    kept[t] = 1;
    ++transitions;
    for (const auto edge : boost::make_iterator_range(in_edges(t, g)))
      if (std::exchange(kept[source(edge, g)], 1) == 0)
        queue.push_back(source(edge, g));
  };
  for (const std::size_t p : queue)
    kept[p] = 1;
  for (std::size_t next = 0; next != queue.size();) {
    const auto consumers = boost::make_iterator_range(out_edges(queue[next], g));
    const auto producers = boost::make_iterator_range(in_edges(queue[next++], g));
    for (const auto edge : consumers)
      if (kept[target(edge, g)] == 0)
        effect[target(edge, g)] = g[edge].weight;
    for (const auto edge : producers) {
      if (kept[source(edge, g)] == 0) {
        effect[source(edge, g)] -= g[edge].weight;
        keep_if_changing(source(edge, g));
      }
    }
    for (const auto edge : consumers)
      keep_if_changing(target(edge, g));
  }
  return queue.size() + transitions;
}

} // namespace

void add_embedding(const subject& given) {
  add("adaptor/" + given.name, [&given](benchmark::State& state) {
    const graph g = to_graph(given.net);
    const bipartite_adaptor net(g, get(&node::kind, g), get(&arc::weight, g),
                                get(&node::tokens, g));
    const criterion wanted = covering_criterion(given.net);
    std::vector<std::size_t> roots;
    for (const place_id p : wanted.places())
      roots.push_back(net.vertex_of(p));
    std::size_t ours = 0;
    std::size_t by_hand = 0;
    time_beside(
        state, [&] { ours = compute_slice(net, wanted, rakow_ctl{}).size(); },
        [&] { by_hand = slice_by_hand(g, roots); });
    if (ours != by_hand)
      state.SkipWithError("the two slices differ");
  });

  add("batch/" + given.name, [&given](benchmark::State& state) {
    std::vector<criterion> criteria;
    for (const place_id p : places(given.net))
      criteria.push_back({p});
    std::size_t nodes = 0;
    time_beside(
        state, [&] { benchmark::DoNotOptimize(slice_batch(given.net, criteria, rakow_ctl{})); },
        [&] {
          slice_engine engine(given.net);
          nodes = 0;
          for (const criterion& wanted : criteria)
            nodes += rakow_ctl{}(engine, wanted).size();
        });
    state.counters["speedup"] = 1 / state.counters["ratio"];
    state.counters["mean_slice"] =
        static_cast<double>(nodes) / static_cast<double>(criteria.size());
  });
}

} // namespace bench

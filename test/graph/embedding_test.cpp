// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/model.hpp"

#include <pnslice/graph/extract.hpp>
#include <pnslice/graph/indexed_net.hpp>
#include <pnslice/graph/subnet_graph.hpp>
#include <pnslice/slice/dependency_graph.hpp>
#include <pnslice/slice/llorens_minimal.hpp>
#include <pnslice/slice/llorens_prec.hpp>
#include <pnslice/slice/rakow_ctl.hpp>
#include <pnslice/slice/yu.hpp>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graph_concepts.hpp>

using namespace pnslice;
using test::describe;
using test::mentions;

namespace {

struct node {
  node_kind kind = node_kind::place;
  long tokens = 0;
};

struct arc {
  long weight = 1;
  bool inhibits = false;
};

using host_graph =
    boost::adjacency_list<boost::listS, boost::vecS, boost::bidirectionalS, node, arc>;

auto adapted(const host_graph& g) {
  return bipartite_adaptor(g, get(&node::kind, g), get(&arc::weight, g), get(&node::tokens, g),
                           get(&arc::inhibits, g));
}

/// Transitions first and arcs in reverse, to be unlike the net.
host_graph to_graph(const petri_net& net) {
  host_graph g(num_vertices(net));
  const auto moved = [&](std::size_t v) {
    return (v + net.transition_count()) % num_vertices(net);
  };
  for (const transition_id t : transitions(net))
    g[index(t)].kind = node_kind::transition;
  for (const place_id p : places(net))
    g[moved(index(p))].tokens = static_cast<long>(net.initial_tokens(p));
  const std::vector<petri_net::edge_descriptor> all(edges(net).first, edges(net).second);
  for (auto edge = all.rbegin(); edge != all.rend(); ++edge)
    add_edge(moved(source(*edge, net)), moved(target(*edge, net)),
             {static_cast<long>(net.weight(*edge)), net.is_inhibitor(*edge)}, g);
  return g;
}

template <class Graph>
void check_graph_concepts() {
  boost::function_requires<boost::BidirectionalGraphConcept<Graph>>();
  boost::function_requires<boost::AdjacencyGraphConcept<Graph>>();
  boost::function_requires<boost::VertexAndEdgeListGraphConcept<Graph>>();
  boost::function_requires<
      boost::ReadablePropertyGraphConcept<Graph, std::uint32_t, boost::vertex_index_t>>();
}

} // namespace

TEST_CASE("a host's net gives the same slices as ours") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    test::dice roll(seed);
    const petri_net net = test::to_net(test::random_model(roll));
    const host_graph g = to_graph(net);
    const auto over_graph = adapted(g);
    const indexed_net indexed(adapted(g));
    REQUIRE(describe(extract(over_graph, whole(net)).net) == describe(net));
    REQUIRE(describe(extract(indexed, whole(net)).net) == describe(net));

    const auto same = [&](const auto& policy) {
      return compute_slice(over_graph, {place_id{0}}, policy) ==
             compute_slice(net, {place_id{0}}, policy);
    };
    REQUIRE(same(rakow_ctl{}));
    REQUIRE(same(llorens_prec{}));
    REQUIRE(same(yu{}));
    REQUIRE(compute_slice(indexed, {place_id{0}}, rakow_ctl{}) ==
            compute_slice(net, {place_id{0}}, rakow_ctl{}));
  }
}

TEST_CASE("a graph that is no net is refused") {
  host_graph g = to_graph(test::make_net("p=1 q; t: p -> q"));
  const std::size_t t = 0;
  const std::size_t p = 1;
  const auto with_edge = [&](std::size_t from, std::size_t to, arc label) {
    host_graph changed = g;
    add_edge(from, to, label, changed);
    (void)adapted(changed);
  };
  CHECK_THROWS_WITH(with_edge(p, t, {}), mentions("parallel arcs"));
  CHECK_THROWS_WITH(with_edge(p, p, {}), mentions("its own kind"));
  CHECK_THROWS_WITH(with_edge(t, p, {-1}), mentions("less than 1"));
  CHECK_THROWS_WITH(with_edge(t, p, {1, true}), mentions("inhibitor arc leaves it"));
  g[p].tokens = -1;
  CHECK_THROWS_WITH(adapted(g), mentions("negative marking"));
}

TEST_CASE("a net, a view and the SDG are Boost.Graph graphs") {
  check_graph_concepts<petri_net>();
  check_graph_concepts<subnet_graph>();
  check_graph_concepts<dependency_graph>();

  const petri_net net =
      test::make_net("x a b q; drop: x -> a; t: a b -> 2*q x; u: a b -> q; source: -> b");
  const subnet_graph view(net, {{place_id{1}, place_id{3}}, {transition_id{1}}});
  CHECK(num_vertices(view) == 3);
  CHECK(num_edges(view) == 2);
  CHECK(degree(2, view) == 2);
  CHECK(source(*in_edges(2, view).first, view) == 0);
  CHECK(*adjacent_vertices(2, view).first == 1);
  CHECK(net.weight(*out_edges(2, view).first) == 2);

  const dependency_graph sdg(net, {place_id{3}});
  std::string arrows;
  for (auto [at, end] = edges(sdg); at != end; ++at) {
    for (const place_id p : sdg.places_of(source(*at, sdg)))
      arrows += net.id(p);
    arrows.append("-")
        .append(net.id(sdg.transition_of(*at)))
        .append("-")
        .append(net.id(sdg.places_of(target(*at, sdg))[0])) += ' ';
  }
  CHECK(arrows == "x-drop-a ab-t-x ab-t-q ab-u-q -source-b ");
  CHECK(num_vertices(sdg) == 6);
}

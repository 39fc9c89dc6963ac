// SPDX-License-Identifier: BSL-1.0
// Slices a boost::adjacency_list with bundled properties, in place.
#include <pnslice/graph/bipartite_adaptor.hpp>
#include <pnslice/slice/llorens.hpp>

#include <boost/graph/adjacency_list.hpp>

#include <iostream>
#include <string>

struct node {
  std::string name;
  pnslice::node_kind kind = pnslice::node_kind::place;
  int tokens = 0;
};

struct arc {
  int weight = 1;
};

using workshop = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, node, arc>;

int main() {
  using enum pnslice::node_kind;
  workshop g;
  const auto parts = add_vertex({"parts", place, 4}, g);
  const auto assemble = add_vertex({"assemble", transition}, g);
  const auto product = add_vertex({"product", place}, g);
  const auto scrap = add_vertex({"scrap", transition}, g);
  add_edge(parts, assemble, {2}, g);
  add_edge(assemble, product, g);
  add_edge(parts, scrap, g);

  const pnslice::bipartite_adaptor net(g, get(&node::kind, g), get(&arc::weight, g),
                                       get(&node::tokens, g));
  const pnslice::slice kept =
      pnslice::compute_slice(net, {net.place_of(product)}, pnslice::llorens{});

  for (const pnslice::place_id p : kept.places)
    std::cout << "place " << g[net.vertex_of(p)].name << '\n';
  for (const pnslice::transition_id t : kept.transitions)
    std::cout << "transition " << g[net.vertex_of(t)].name << '\n';
}

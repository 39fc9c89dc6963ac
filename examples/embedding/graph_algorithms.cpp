// SPDX-License-Identifier: BSL-1.0
// Runs a Boost.Graph algorithm on a net, on a view of a slice, and on Yu's dependency graph.
#include <pnslice/graph/subnet_graph.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/slice/dependency_graph.hpp>
#include <pnslice/slice/llorens_prec.hpp>

#include <boost/graph/strong_components.hpp>

#include <iostream>
#include <vector>

template <class Graph>
void report(const char* title, const Graph& graph) {
  std::vector<int> component(num_vertices(graph));
  std::cout << title << ": " << num_vertices(graph) << " vertices, " << num_edges(graph)
            << " edges, " << boost::strong_components(graph, component.data())
            << " strong components\n";
}

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: graph_algorithms NET P1,P2\n";
    return 2;
  }
  const pnslice::petri_net net = pnslice::read_net(argv[1]).net;
  const auto wanted = pnslice::parse_criterion(net, argv[2]);
  report("net", net);
  report("slice", pnslice::subnet_graph(net, compute_slice(net, wanted, pnslice::llorens_prec{})));
  report("SDG", pnslice::dependency_graph(net, wanted.places()));
}

// SPDX-License-Identifier: BSL-1.0
#include "pn_web/layout.hpp"

#include "common/output_format.hpp"

#include <sstream>

namespace pn_web {
namespace {

/// Layers read best, but many arcs take Graphviz too long, and a hub makes one layer very wide.
bool suits_layers(const pnslice::petri_net& net) {
  constexpr std::size_t most_arcs = 200;
  constexpr std::size_t most_arcs_of_a_node = 16;
  for (std::uint32_t v = 0; v < num_vertices(net); ++v)
    if (degree(v, net) > most_arcs_of_a_node)
      return false;
  return net.arc_count() <= most_arcs;
}

/// Only sizes matter here, so no name goes to Graphviz.
std::string outline(const pnslice::petri_net& net) {

  std::string text = fmt::format(
      "digraph {{ {}; nodesep=0.55; ranksep=0.45; edge [arrowhead=none];\n"
      "node [label=\"\", fixedsize=true, shape=circle, width=0.45];\n",
      suits_layers(net) ? "layout=dot" : "layout=neato; overlap=false; sep=\"+18\"; maxiter=150");
  for (std::uint32_t v = 0; v < num_vertices(net); ++v)
    text += fmt::format("{};\n", v);
  for (auto [edge, end] = edges(net); edge != end; ++edge)
    text += fmt::format("{} -> {};\n", source(*edge, net), target(*edge, net));
  return text + "}\n";
}

cli::json read_point(std::istream& words) {
  constexpr double points_per_inch = 72;
  constexpr double room_for_captions = 1.4;
  double x = 0;
  double y = 0;
  words >> x >> y;
  return cli::json::array(
      std::array{x * points_per_inch * room_for_captions, -y * points_per_inch});
}

} // namespace

cli::json automatic_layout(const pnslice::petri_net& net, double seconds) {
  using cli::json;
  std::istringstream plain(cli::output_format{"plain"}.render(outline(net), seconds));
  std::vector<json> nodes(num_vertices(net));
  std::vector<json> curves;
  for (std::string line; std::getline(plain, line);) {
    std::istringstream words(line);
    std::string kind;
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t count = 0;
    words >> kind >> from;
    if (kind == "node")
      nodes.at(from) = read_point(words);
    if (kind != "edge" || !(words >> to >> count))
      continue;
    std::vector<json> points(count);
    std::ranges::generate(points, [&] { return read_point(words); });
    curves.push_back(json::object({{"from", from}, {"to", to}, {"points", json::array(points)}}));
  }
  return json::object({{"nodes", json::array(nodes)}, {"curves", json::array(curves)}});
}

} // namespace pn_web

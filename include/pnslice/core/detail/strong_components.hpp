// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace pnslice::detail {

struct components {
  std::uint32_t count = 0;
  /// By vertex. No edge leads to a component with a higher number.
  std::vector<std::uint32_t> of;
};

/// A lambda in its place would make every includer emit its own copy of the search.
struct no_tick {
  void operator()() const noexcept {}
};

/// Tarjan's algorithm without recursion, over rows of successors. Boost.Graph's needs a graph type,
/// three property maps and several times the memory, and these graphs can be whole state spaces.
/// `tick()` is called for each vertex, and may throw.
template <class Rows, class Tick = no_tick>
[[nodiscard]] components strong_components(const Rows& successors, Tick tick = {}) {
  constexpr std::uint32_t unseen = 0;
  constexpr std::uint32_t finished = ~std::uint32_t{0};
  struct frame {
    std::uint32_t vertex;
    std::uint32_t next_edge;
    std::uint32_t position; // In `open`, counted from 1.
  };
  components result{0, std::vector<std::uint32_t>(successors.rows())};
  std::vector<std::uint32_t> low(successors.rows(), unseen);
  std::vector<std::uint32_t> open;
  std::vector<frame> path;
  const auto enter = [&](std::uint32_t v) {
    tick();
    open.push_back(v);
    low[v] = static_cast<std::uint32_t>(open.size());
    path.push_back({v, 0, low[v]});
  };
  for (std::uint32_t root = 0; root < successors.rows(); ++root) {
    if (low[root] == unseen)
      enter(root);
    while (!path.empty()) {
      frame& top = path.back();
      const auto edges = successors[top.vertex];
      std::uint32_t least = low[top.vertex];
      for (; top.next_edge < edges.size() && low[edges[top.next_edge]] != unseen; ++top.next_edge)
        least = std::min(least, low[edges[top.next_edge]]);
      low[top.vertex] = least;
      if (top.next_edge < edges.size()) {
        enter(edges[top.next_edge]);
        continue;
      }
      if (least == top.position) {
        for (; open.size() >= least; open.pop_back()) {
          result.of[open.back()] = result.count;
          low[open.back()] = finished;
        }
        ++result.count;
      }
      path.pop_back();
    }
  }
  return result;
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#include "harness.hpp"

#include <pnslice/slice/impact.hpp>
#include <pnslice/slice/registry.hpp>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace bench {
namespace {

using namespace pnslice;
using csr_graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, std::uint32_t, std::uint32_t>;

/// Its edges go the way that the slicer does.
csr_graph search_graph(const petri_net& net, bool is_forward) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> arcs;
  for (auto [at, end] = edges(net); at != end; ++at)
    arcs.emplace_back(is_forward ? source(*at, net) : target(*at, net),
                      is_forward ? target(*at, net) : source(*at, net));
  return {boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), num_vertices(net)};
}

std::vector<boost::default_color_type> searched(const csr_graph& arcs,
                                                const std::vector<std::uint32_t>& roots) {
  std::vector<boost::default_color_type> colours(num_vertices(arcs));
  boost::queue<std::uint32_t> queue;
  boost::breadth_first_search(arcs, roots.begin(), roots.end(), queue, boost::default_bfs_visitor(),
                              colours.data());
  return colours;
}

/// The criterion, and the slice's nodes that a search from there would miss: a Rakow slice also
/// grows along the arcs, and the search should visit at least what the slicer keeps.
std::vector<std::uint32_t> roots_for(const petri_net& net, const csr_graph& arcs,
                                     const criterion& wanted, const slice& kept) {
  std::vector<std::uint32_t> roots;
  for (const place_id p : wanted.places())
    roots.push_back(net.vertex_of(p));
  const auto colours = searched(arcs, roots);
  const auto add_missed = [&](const auto& nodes) {
    for (const auto node : nodes)
      if (colours[net.vertex_of(node)] == boost::white_color)
        roots.push_back(net.vertex_of(node));
  };
  add_missed(kept.places);
  add_missed(kept.transitions);
  return roots;
}

criterion criterion_for(const petri_net& net, const any_slicer<petri_net>& slicer) {
  slice_engine engine(net);
  criterion wanted;
  slice covered;
  for (std::size_t p = net.place_count(); p-- > 0 && share_removed(net, covered) > 0.1;) {
    if (covered.places.contains(detail::to_id<place_id>(p)))
      continue;
    wanted.add(detail::to_id<place_id>(p));
    covered = covered | slicer(engine, {detail::to_id<place_id>(p)}).value();
  }
  return wanted;
}

} // namespace

criterion covering_criterion(const petri_net& net) {
  return criterion_for(net, rakow_safety{});
}

void add_slicers(const subject& given) {
  for (const char* name :
       {"rakow_ctl", "rakow_safety", "impact", "llorens", "yu", "llorens_prec"}) {
    add(name + ('/' + given.name), [&given, name](benchmark::State& state) {
      const petri_net& net = given.net;
      const bool is_forward = name == impact::name;
      const any_slicer<petri_net> slicer =
          is_forward ? impact{} : builtin_slicers<petri_net>().at(name);
      const criterion wanted = is_forward ? criterion_for(net, slicer) : covering_criterion(net);
      const csr_graph graph = search_graph(net, is_forward);
      slice_engine setup(net);
      const std::vector<std::uint32_t> roots =
          roots_for(net, graph, wanted, slicer(setup, wanted).value());

      slice kept;
      time_beside(
          state,
          [&] {
            slice_engine engine(net);
            kept = slicer(engine, wanted).value();
          },
          [&] { benchmark::DoNotOptimize(searched(graph, roots).data()); });
      state.counters["criterion"] = static_cast<double>(wanted.places().size());
      state.counters["kept"] = 1 - share_removed(net, kept);
    });
  }
}

void add_scaling() {
  constexpr std::size_t million = 1'000'000;
  for (const auto& slicer : builtin_slicers<petri_net>()) {
    add("tenfold_chain/" + slicer.name(), [slicer](benchmark::State& state) {
      const petri_net small = chain(million / 10);
      const petri_net large = chain(million);
      const auto slicing = [&](const petri_net& net) {
        return [&] {
          slice_engine engine(net);
          benchmark::DoNotOptimize(
              slicer(engine, {detail::to_id<place_id>(net.place_count() - 1)}));
        };
      };
      time_beside(state, slicing(large), slicing(small));
      state.counters["heap_ratio"] = static_cast<double>(peak_heap(slicing(large))) /
                                     static_cast<double>(peak_heap(slicing(small)));
    });
  }
  for (const auto& slicer : builtin_slicers<petri_net>()) {
    add("hundred_of_a_million/" + slicer.name(), [slicer](benchmark::State& state) {
      const petri_net net = chain(million);
      slice_engine engine(net);
      time_beside(
          state, [&] { benchmark::DoNotOptimize(slicer(engine, {place_id{49}})); },
          [&] { benchmark::DoNotOptimize(rakow_ctl{}(engine, {place_id{million / 2}})); });
    });
  }
  add("tenfold_chain/build", [](benchmark::State& state) {
    const auto building = [](std::size_t nodes) {
      return [nodes] { benchmark::DoNotOptimize(chain(nodes)); };
    };
    time_beside(state, building(million), building(million / 10));
    state.counters["heap_ratio"] = static_cast<double>(peak_heap(building(million))) /
                                   static_cast<double>(peak_heap(building(million / 10)));
  });
}

} // namespace bench

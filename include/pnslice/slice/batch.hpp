// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/slice/detail/condensation.hpp>
#include <pnslice/slice/detail/parallel_sweep.hpp>
#include <pnslice/slice/policy.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace pnslice {

/// The slices for many criteria, in their order. Criteria that depend on each other share one.
class slice_batch {
public:
  /// Condenses the net once, in linear time, then finds 64 slices in each sweep.
  template <net_structure Net, closure_policy Policy>
  slice_batch(const Net& net, std::span<const criterion> criteria, const Policy& /*policy*/) {
    for (const criterion& wanted : criteria) {
      detail::require_places_of(net, wanted.high());
      detail::require_places_of(net, wanted.low());
    }
    slice_engine engine(net);
    const detail::condensation graph(engine, Policy::rule);
    const auto seeds = distinct_seeds(graph, criteria);

    slices_.resize(seeds.rows());
    detail::parallel_sweep sweep(graph, net.place_count(), net.transition_count());
    for (std::size_t first = 0; first < slices_.size(); first += detail::block_bits) {
      const std::size_t count = std::min<std::size_t>(detail::block_bits, slices_.size() - first);
      for (std::size_t set = 0; set < count; ++set)
        for (const std::uint32_t component : seeds[first + set])
          sweep.seed(set, component);
      sweep.run(std::span(slices_).subspan(first, count));
    }
  }

  [[nodiscard]] std::size_t size() const noexcept { return slice_of_.size(); }
  [[nodiscard]] const slice& operator[](std::size_t criterion_number) const {
    return slices_[slice_of_.at(criterion_number)];
  }

private:
  /// Each distinct set of components that a criterion starts from. Fills slice_of_.
  detail::jagged_array<std::uint32_t> distinct_seeds(const detail::condensation& graph,
                                                     std::span<const criterion> criteria) {
    detail::jagged_array<std::uint32_t> distinct;
    detail::hash_index known;
    std::vector<std::uint32_t> seeds;
    for (const criterion& wanted : criteria) {
      seeds.clear();
      for (const place_id p : wanted.high())
        seeds.push_back(graph.component_of(p, direction::high));
      for (const place_id p : wanted.low())
        seeds.push_back(graph.component_of(p, direction::low));
      std::ranges::sort(seeds);
      seeds.erase(std::unique(seeds.begin(), seeds.end()), seeds.end());
      std::uint64_t hash = 0;
      for (const std::uint32_t seed : seeds)
        hash = detail::scramble(hash + seed);
      const auto found = known.find(
          hash, [&](std::uint32_t row) { return std::ranges::equal(distinct[row], seeds); });
      slice_of_.push_back(found.value_or(static_cast<std::uint32_t>(distinct.rows())));
      if (!found) {
        known.insert(hash, slice_of_.back());
        distinct.add_row(seeds);
      }
    }
    return distinct;
  }

  std::vector<slice> slices_;
  std::vector<std::uint32_t> slice_of_;
};

} // namespace pnslice

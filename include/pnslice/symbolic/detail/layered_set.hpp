// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/logic/formula.hpp>
#include <pnslice/symbolic/detail/diagram_space.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail::symbolic {

/// A copy of a set that is not empty, with the nodes of each level numbered from 0. Whatever is
/// computed for each node then goes level by level.
class layered_set {
public:
  struct layer {
    /// Their children are numbers in the layer below.
    std::pmr::vector<edge> edges;
    std::pmr::vector<std::uint32_t> starts;
    /// In the forest, until it collects.
    std::pmr::vector<node> nodes;

    [[nodiscard]] std::size_t size() const noexcept { return nodes.size(); }
    [[nodiscard]] std::span<const edge> operator[](std::size_t number) const noexcept {
      return std::span(edges).subspan(starts[number], starts[number + 1] - starts[number]);
    }
  };

  layered_set(diagram_space& space, node set) {
    budget& meter = space.nodes.meter();
    for (std::uint32_t level = 0; level <= space.domains.top(); ++level)
      layers_.push_back({std::pmr::vector<edge>(meter.memory()),
                         std::pmr::vector<std::uint32_t>(1, 0, meter.memory()),
                         std::pmr::vector<node>(meter.memory())});
    layers_.back().nodes.push_back(set);
    for (std::uint32_t level = top(); level != 0; --level) {
      layer& at = layers_[level];
      std::pmr::vector<node>& below = layers_[level - 1].nodes;
      for (const node each : at.nodes) {
        meter.spend(8 + 4 * space.nodes.edges(each).size());
        for (const edge& way : space.nodes.edges(each)) {
          std::uint32_t& number = space.nodes.note_on(way.child);
          if (number >= below.size() || below[number] != way.child) {
            number = static_cast<std::uint32_t>(below.size());
            below.push_back(way.child);
          }
          at.edges.push_back({way.value, number});
        }
        at.starts.push_back(static_cast<std::uint32_t>(at.edges.size()));
      }
    }
  }

  [[nodiscard]] std::uint32_t top() const noexcept {
    return static_cast<std::uint32_t>(layers_.size() - 1);
  }
  [[nodiscard]] const layer& operator[](std::uint32_t level) const { return layers_[level]; }

private:
  std::vector<layer> layers_;
};

/// The least and the most that a sum of places comes to below each node.
class sum_ranges {
public:
  struct range {
    wide_int least;
    wide_int most;
  };

  sum_ranges(const diagram_space& space, const layered_set& set, std::span<const term> terms)
      : parts_(set.top() + 1) {
    wide_int constant = 0;
    for (const term& each : terms) {
      const std::uint32_t p = index(each.place);
      const std::uint32_t level = space.domains.level_of(p);
      constant += level == 0 ? wide_int{each.factor} * space.net.initial[p] : 0;
      parts_[level].resize(level == 0 ? 0 : space.domains.size_of(level));
      for (std::uint32_t value = 0; value < parts_[level].size(); ++value)
        parts_[level][value] += wide_int{each.factor} * space.domains.tokens_on(p, value);
    }
    budget& meter = space.nodes.meter();
    ranges_.emplace_back(1, range{constant, constant}, meter.memory());
    for (std::uint32_t level = 1; level <= set.top(); ++level) {
      meter.spend(4 * set[level].edges.size());
      std::pmr::vector<range> here(meter.memory());
      for (std::size_t number = 0; number < set[level].size(); ++number)
        for (const edge& way : set[level][number]) {
          const range& below = ranges_.back()[way.child];
          const range through{below.least + part(level, way.value),
                              below.most + part(level, way.value)};
          if (here.size() == number)
            here.push_back(through);
          here.back() = {std::min(here.back().least, through.least),
                         std::max(here.back().most, through.most)};
        }
      ranges_.push_back(std::move(here));
    }
  }

  [[nodiscard]] const range& whole() const { return ranges_.back()[0]; }
  [[nodiscard]] const range& below(std::uint32_t level, std::uint32_t number) const {
    return ranges_[level][number];
  }
  /// What a local state adds.
  [[nodiscard]] wide_int part(std::uint32_t level, std::uint32_t value) const {
    return parts_[level].empty() ? 0 : parts_[level][value];
  }

private:
  std::vector<std::vector<wide_int>> parts_;
  std::vector<std::pmr::vector<range>> ranges_;
};

[[nodiscard]] inline token_count most_on_a_place(const diagram_space& space,
                                                 const layered_set& set) {
  token_count most = 0;
  for (std::uint32_t p = 0; p < space.net.initial.size(); ++p)
    most = std::max(most, space.domains.level_of(p) == 0 ? space.net.initial[p] : 0);
  for (std::uint32_t level = 1; level <= set.top(); ++level) {
    std::vector<bool> is_met(space.domains.size_of(level));
    for (const edge& way : set[level].edges)
      is_met[way.value] = true;
    for (std::uint32_t value = 0; value < is_met.size(); ++value)
      if (is_met[value])
        most = std::max(most, std::ranges::max(space.domains.tokens(level, value)));
  }
  return most;
}

} // namespace pnslice::detail::symbolic

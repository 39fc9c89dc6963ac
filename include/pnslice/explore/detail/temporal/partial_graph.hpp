// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/store/navigator.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Some markings and some edges between them. It knows which markings have all of theirs.
class partial_graph {
public:
  using rows = jagged_array<std::uint32_t>;

  partial_graph(const compact_net& net, budget& meter)
      : meter_(meter), states_(net, meter), is_complete_(1, false, meter.memory()),
        edges_(meter.memory()) {}

  [[nodiscard]] navigator& states() noexcept { return states_; }
  [[nodiscard]] std::uint32_t size() const noexcept { return states_.size(); }
  [[nodiscard]] std::size_t edge_count() const noexcept { return edges_.size(); }
  [[nodiscard]] bool is_complete(std::uint32_t state) const { return is_complete_[state]; }

  /// Adds edges for these enabled transitions, and returns their ends. The cursor must be at
  /// `from`.
  std::span<const std::uint32_t> extend(std::uint32_t from,
                                        std::span<const std::uint32_t> transitions) {
    const auto targets = states_.successors(transitions);
    is_complete_.resize(size());
    if (!is_complete_[from])
      for (const std::uint32_t to : targets)
        edges_.emplace_back(from, to);
    if (transitions.size() == states_.here().enabled().size())
      is_complete_[from] = true;
    return targets;
  }

  /// The edges so far by their start, or by their end. One may be listed twice.
  [[nodiscard]] rows indexed(bool forward) const {
    meter_.require_memory(2 * sizeof(std::uint32_t) * (edges_.size() + size()));
    meter_.spend(2 * (edges_.size() + size()));
    return rows::grouped(size(), [&](auto emit) {
      for (const auto& [from, to] : edges_)
        forward ? emit(from, to) : emit(to, from);
    });
  }

private:
  budget& meter_;
  navigator states_;
  std::pmr::vector<bool> is_complete_;
  std::pmr::vector<std::pair<std::uint32_t, std::uint32_t>> edges_;
};

} // namespace pnslice::detail

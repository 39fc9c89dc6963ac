// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/strong_components.hpp>
#include <pnslice/explore/detail/search/explorer.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace pnslice::detail {

/// One list of numbers for each state, counted against the memory limit.
class state_rows {
public:
  explicit state_rows(budget& meter) : starts_(1, 0, meter.memory()), items_(meter.memory()) {}

  void add_row(std::span<const std::uint32_t> row) {
    items_.insert(items_.end(), row.begin(), row.end());
    starts_.push_back(items_.size());
  }

  [[nodiscard]] std::size_t rows() const noexcept { return starts_.size() - 1; }
  [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t row) const noexcept {
    return {items_.data() + starts_[row], items_.data() + starts_[row + 1]};
  }

private:
  std::pmr::vector<std::size_t> starts_;
  std::pmr::vector<std::uint32_t> items_;
};

/// A state from which a transition can never fire again.
struct lost_transition {
  std::uint32_t state;
  std::uint32_t transition;
};

/// The labelled edges of a whole state space.
struct reachability_graph {
  state_rows transitions;
  state_rows targets;

  explicit reachability_graph(budget& meter) : transitions(meter), targets(meter) {}

  void add(const explorer::visit& node) {
    transitions.add_row(node.transitions);
    targets.add_row(node.targets);
  }

  [[nodiscard]] components condensed(budget& meter) const {
    constexpr std::size_t bytes_per_state = 32;
    meter.require_memory(targets.rows() * bytes_per_state);
    return strong_components(targets, [&] { meter.spend(32); });
  }

  /// A net is live if every transition fires in every component that cannot be left.
  [[nodiscard]] std::optional<lost_transition> find_lost_transition(const components& parts,
                                                                    std::uint32_t transition_count,
                                                                    budget& meter) const {
    const auto members = jagged_array<std::uint32_t>::grouped(parts.count, [&](auto emit) {
      for (std::uint32_t state = 0; state < targets.rows(); ++state)
        emit(parts.of[state], state);
    });
    std::vector<std::uint32_t> fired_in(transition_count, parts.count);
    for (std::uint32_t part = 0; part < parts.count; ++part) {
      bool can_be_left = false;
      for (const std::uint32_t state : members[part]) {
        meter.spend(1 + targets[state].size());
        for (std::size_t i = 0; i < targets[state].size(); ++i) {
          can_be_left = can_be_left || parts.of[targets[state][i]] != part;
          fired_in[transitions[state][i]] = part;
        }
      }
      for (std::uint32_t t = 0; !can_be_left && t < transition_count; ++t)
        if (fired_in[t] != part)
          return lost_transition{members[part][0], t};
    }
    return std::nullopt;
  }
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/store/reachability_graph.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

namespace pnslice::detail {

/// Two steps from one state, or into it, that do not commute.
struct open_diamond {
  std::uint32_t state;
  std::uint32_t first;
  std::uint32_t second;
};

/// Persistence as APT has it, by labels: wherever two labels are enabled, some step of each can be
/// followed by the other label so that the two ways meet.
class persistence_check {
public:
  persistence_check(const reachability_graph& graph, std::span<const std::uint32_t> labels,
                    bool backwards, budget& meter)
      : meter_(meter), starts_(graph.targets.rows() + 2, meter.memory()), steps_(meter.memory()) {
    const auto for_each_edge = [&](auto visit) {
      for (std::uint32_t state = 0; state < graph.targets.rows(); ++state) {
        meter.spend(4 * graph.targets[state].size());
        for (std::size_t i = 0; i < graph.targets[state].size(); ++i) {
          const std::uint32_t target = graph.targets[state][i];
          const std::uint32_t t = graph.transitions[state][i];
          visit(backwards ? target : state, step{labels[t], backwards ? state : target, t});
        }
      }
    };
    for_each_edge([&](std::uint32_t from, step /*edge*/) { ++starts_[from + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    meter.fill(steps_, starts_.back());
    for_each_edge([&](std::uint32_t from, step edge) { steps_[starts_[from + 1]++] = edge; });
    for (std::uint32_t state = 0; state < graph.targets.rows(); ++state) {
      meter.spend(4 * steps_from(state).size());
      std::sort(steps_from(state).begin(), steps_from(state).end());
    }
  }

  [[nodiscard]] std::optional<open_diamond> run() {
    for (std::uint32_t state = 0; state + 2 < starts_.size(); ++state) {
      by_label_.clear();
      for (std::span<const step> rest = steps_from(state); !rest.empty();
           rest = rest.subspan(by_label_.back().size())) {
        const auto same = rest.first(static_cast<std::size_t>(
            std::ranges::upper_bound(rest, rest[0].label, {}, &step::label) - rest.begin()));
        for (const std::span<const step> earlier : by_label_)
          if (!some_meet(earlier, same))
            return open_diamond{state, earlier[0].transition, same[0].transition};
        by_label_.push_back(same);
      }
    }
    return std::nullopt;
  }

private:
  struct step {
    std::uint32_t label = 0;
    std::uint32_t target = 0;
    std::uint32_t transition = 0;

    friend bool operator<(const step& a, const step& b) noexcept {
      return std::tie(a.label, a.target, a.transition) < std::tie(b.label, b.target, b.transition);
    }
  };

  [[nodiscard]] std::span<step> steps_from(std::uint32_t state) {
    return {steps_.data() + starts_[state], steps_.data() + starts_[state + 1]};
  }

  [[nodiscard]] bool some_meet(std::span<const step> first, std::span<const step> second) {
    return std::ranges::any_of(first, [&](const step& a) {
      return std::ranges::any_of(second, [&](const step& b) { return meet(a, b); });
    });
  }

  [[nodiscard]] bool meet(const step& a, const step& b) {
    meter_.spend(16);
    const std::span<const step> after_a = steps_from(a.target);
    const std::span<const step> after_b = steps_from(b.target);
    for (auto at = std::lower_bound(after_a.begin(), after_a.end(), step{b.label});
         at != after_a.end() && at->label == b.label; ++at) {
      const auto match =
          std::lower_bound(after_b.begin(), after_b.end(), step{a.label, at->target});
      if (match != after_b.end() && match->label == a.label && match->target == at->target)
        return true;
    }
    return false;
  }

  budget& meter_;
  std::pmr::vector<std::size_t> starts_;
  std::pmr::vector<step> steps_;
  std::vector<std::span<const step>> by_label_;
};

} // namespace pnslice::detail

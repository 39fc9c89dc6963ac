// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/prune/ample_sets.hpp>
#include <pnslice/explore/detail/store/navigator.hpp>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <optional>

namespace pnslice::detail {

struct edge_range {
  std::uint64_t next = ~std::uint64_t{0};
  std::uint64_t end = 0;

  [[nodiscard]] bool empty() const noexcept { return next == end; }
};

/// The reachability graph, or with ample sets a part that the formula cannot tell from it, made as
/// it is asked for. A marking's successors are chosen once: choosing anew for each state of an
/// automaton can lose runs (Siegel, 2019).
template <state_graph States = navigator>
class lazy_graph {
public:
  lazy_graph(const typename States::rule& rule, const formula& f, bool use_stubborn_sets,
             budget& meter)
      : states_(rule, meter), targets_(meter.memory()), ranges_(meter.memory()),
        is_reduced_(meter.memory()) {
    if (States::is_plain && use_stubborn_sets && ample_sets::keep(f))
      ample_.emplace(states_.net(), f, meter);
  }

  [[nodiscard]] States& states() noexcept { return states_; }
  [[nodiscard]] std::uint32_t target(std::uint64_t edge) const { return targets_[edge]; }
  [[nodiscard]] bool has_left_out_edges() const noexcept { return !is_reduced_.empty(); }

  edge_range successors(std::uint32_t state) {
    if (state >= ranges_.size())
      ranges_.resize(states_.size());
    if (ranges_[state].next > ranges_[state].end) {
      const auto found = expand(state);
      ranges_[state] = {targets_.size(), targets_.size() + found.size()};
      targets_.insert(targets_.end(), found.begin(), found.end());
    }
    return ranges_[state];
  }

private:
  /// On any cycle, the marking that is expanded last leads to one expanded before. Unless that one
  /// has all its edges, this one gets them, so no transition is put off for ever.
  std::span<const std::uint32_t> expand(std::uint32_t state) {
    states_.go_to(state);
    if (const auto few = ample_ ? ample_->choose(states_.here()) : std::span<const std::uint32_t>();
        !few.empty()) {
      const auto found = states_.successors(few);
      if (std::ranges::none_of(found, [&](std::uint32_t next) {
            return next == state || (next < is_reduced_.size() && is_reduced_[next]);
          })) {
        is_reduced_.resize(states_.size());
        is_reduced_[state] = true;
        return found;
      }
    }
    return states_.successors(states_.steps());
  }

  States states_;
  std::optional<ample_sets> ample_;
  std::pmr::deque<std::uint32_t> targets_;
  std::pmr::deque<edge_range> ranges_;
  std::pmr::vector<bool> is_reduced_;
};

} // namespace pnslice::detail

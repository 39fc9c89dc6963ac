// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/state_space.hpp>
#include <pnslice/explore/detail/store/reachability_graph.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

namespace pnslice {

struct state_space::storage {
  budget meter;
  detail::reachability_graph graph{meter};
  std::pmr::vector<bool> dead = std::pmr::vector<bool>(meter.memory());
  /// It owns the states.
  std::function<marking(std::uint32_t)> marking_of{};

  explicit storage(const limits& bounds) : meter(bounds) {}
};

/// Keeps what a profile asks for of an exploration under any firing rule.
struct detail::state_space_maker {
  state_space space;

  state_space_maker(storage_profile profile, const limits& bounds) : space(profile, bounds) {}

  [[nodiscard]] budget& meter() const noexcept { return space.kept_->meter; }

  /// The transitions of a state must be in ascending order. Throws search_stopped for a pump.
  template <state_graph States>
  void explore(basic_explorer<States>& all, const petri_net& net) {
    const auto keep = [this](const exploration::visit& node) {
      ++space.state_count_;
      space.edge_count_ += node.targets.size();
      space.deadlock_count_ += node.targets.empty() ? 1U : 0U;
      if (space.has_successors())
        space.kept_->graph.targets.add_row(node.targets);
      if (space.has_enabled())
        space.kept_->graph.transitions.add_row(node.transitions);
      if (space.profile_ != storage_profile::rs)
        space.kept_->dead.push_back(node.targets.empty());
      return true;
    };
    if (all.run(keep) == exploration::status::unbounded)
      throw search_stopped{{unknown::cause::unsupported,
                            "the state space is infinite: place " +
                                quote(net.id(place_id{all.pump().second})) + " is unbounded"}};
  }

  [[nodiscard]] state_space finish(std::function<marking(std::uint32_t)> marking_of) && {
    if (space.has_markings())
      space.kept_->marking_of = std::move(marking_of);
    return std::move(space);
  }
};

} // namespace pnslice

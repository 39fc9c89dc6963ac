// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/state_space.hpp>
#include <pnslice/explore/detail/store/reachability_graph.hpp>

#include <algorithm>
#include <optional>
#include <string>

namespace pnslice {

struct state_space::storage {
  budget meter;
  detail::compact_net net;
  std::optional<detail::explorer> states;
  detail::reachability_graph graph{meter};
  std::pmr::vector<bool> dead = std::pmr::vector<bool>(meter.memory());

  storage(const petri_net& original, const limits& bounds)
      : meter(bounds), net(original, whole(original)) {}
};

PNSLICE_API state_space::state_space(state_space&& other) noexcept = default;
PNSLICE_API state_space& state_space::operator=(state_space&& other) noexcept = default;
PNSLICE_API state_space::~state_space() = default;

PNSLICE_API state_space::state_space(const petri_net& net, storage_profile profile,
                                     const limits& bounds)
    : kept_(std::make_unique<storage>(net, bounds)), profile_(profile) {
  std::vector<std::uint32_t> sorted;
  const detail::explorer::reducer in_order = [&](const detail::cursor& here) {
    sorted.assign(here.enabled().begin(), here.enabled().end());
    std::ranges::sort(sorted);
    return std::span<const std::uint32_t>(sorted);
  };
  const auto keep = [&](const detail::explorer::visit& node) {
    ++state_count_;
    edge_count_ += node.targets.size();
    deadlock_count_ += node.targets.empty() ? 1U : 0U;
    if (has_successors())
      kept_->graph.targets.add_row(node.targets);
    if (has_enabled())
      kept_->graph.transitions.add_row(node.transitions);
    if (profile_ != storage_profile::rs)
      kept_->dead.push_back(node.targets.empty());
    return true;
  };
  auto& all = kept_->states.emplace(kept_->net, kept_->meter, detail::explorer::mode::plain,
                                    profile <= storage_profile::rsf ? in_order : nullptr);
  if (all.run(keep) == detail::explorer::status::unbounded)
    throw search_stopped{
        {unknown::cause::unsupported, "the state space is infinite: place " +
                                          detail::quote(net.id(place_id{all.pump().second})) +
                                          " is unbounded"}};
  if (!has_markings())
    kept_->states.reset();
}

PNSLICE_API void state_space::require(bool kept, const char* what, std::size_t state) const {
  if (!kept)
    throw error("this state space's profile does not keep " + std::string(what));
  if (state >= state_count_)
    throw input_error("there is no state " + std::to_string(state));
}

PNSLICE_API std::size_t state_space::bytes() const noexcept {
  return kept_->meter.memory_used();
}

PNSLICE_API std::size_t state_space::peak_bytes() const noexcept {
  return kept_->meter.memory_peak();
}

PNSLICE_API marking state_space::marking_of(std::size_t state) const {
  require(has_markings(), "markings", state);
  marking tokens = kept_->net.initial;
  kept_->states->states().store().for_each_difference(
      0, static_cast<std::uint32_t>(state),
      [&](std::uint32_t p, token_count /*initial*/, token_count now) {
        tokens[p] = now;
        return true;
      });
  return tokens;
}

PNSLICE_API std::vector<std::size_t> state_space::successors(std::size_t state) const {
  require(has_successors(), "edges", state);
  const auto targets = kept_->graph.targets[state];
  return {targets.begin(), targets.end()};
}

PNSLICE_API std::vector<transition_id> state_space::enabled(std::size_t state) const {
  require(has_enabled(), "transitions", state);
  std::vector<transition_id> transitions;
  for (const std::uint32_t t : kept_->graph.transitions[state])
    transitions.push_back(transition_id{t});
  return transitions;
}

PNSLICE_API bool state_space::is_deadlock(std::size_t state) const {
  require(profile_ != storage_profile::rs, "deadlocks", state);
  return kept_->dead[state];
}

struct detail::state_space_maker {
  static state_space make(const petri_net& net, storage_profile profile, const limits& bounds) {
    return {net, profile, bounds};
  }
};

PNSLICE_API answer<state_space> build_state_space(const petri_net& net, storage_profile profile,
                                                  const limits& bounds) {
  return detail::within_limits(
      [&] { return detail::state_space_maker::make(net, profile, bounds); });
}

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/state_space_maker.hpp>
#include <pnslice/check/state_space.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>

namespace pnslice {

PNSLICE_API state_space::state_space(state_space&& other) noexcept = default;
PNSLICE_API state_space& state_space::operator=(state_space&& other) noexcept = default;
PNSLICE_API state_space::~state_space() = default;

PNSLICE_API state_space::state_space(storage_profile profile, const limits& bounds)
    : kept_(std::make_unique<storage>(bounds)), profile_(profile) {}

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
  return kept_->marking_of(static_cast<std::uint32_t>(state));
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

namespace detail {

[[nodiscard]] inline state_space plain_state_space(const petri_net& net, storage_profile profile,
                                                   const limits& bounds) {
  struct explored {
    compact_net net;
    std::vector<std::uint32_t> sorted{};
    std::optional<explorer> all{};

    explicit explored(const petri_net& given) : net(given, whole(given)) {}
  };
  state_space_maker maker(profile, bounds);
  const auto kept = std::make_shared<explored>(net);
  const explorer::reducer in_order = [&sorted = kept->sorted](const cursor& here) {
    sorted.assign(here.enabled().begin(), here.enabled().end());
    std::ranges::sort(sorted);
    return std::span<const std::uint32_t>(sorted);
  };
  explorer& all = kept->all.emplace(kept->net, maker.meter(), explorer::mode::plain,
                                    profile <= storage_profile::rsf ? in_order : nullptr);
  maker.explore(all, net);
  return std::move(maker).finish([kept](std::uint32_t state) {
    marking tokens = kept->net.initial;
    kept->all->states().store().for_each_difference(
        0, state, [&](std::uint32_t p, token_count /*initial*/, token_count now) {
          tokens[p] = now;
          return true;
        });
    return tokens;
  });
}

} // namespace detail

PNSLICE_API answer<state_space> build_state_space(const petri_net& net, storage_profile profile,
                                                  const limits& bounds) {
  return detail::within_limits([&] { return detail::plain_state_space(net, profile, bounds); });
}

} // namespace pnslice

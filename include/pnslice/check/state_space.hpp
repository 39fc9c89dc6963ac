// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/reachability_graph.hpp>
#include <pnslice/core/answer.hpp>
#include <pnslice/graph/petri_net.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pnslice {

/// What a state space keeps, under Tina's names.
enum class storage_profile {
  /// Markings and labelled edges.
  kts,
  /// Labelled edges. The markings are needed while it is built, and are then freed.
  lts,
  /// Markings and unlabelled edges.
  ks,
  /// Markings and their enabled transitions.
  rsf,
  /// Markings and whether each is a deadlock.
  rsd,
  /// Markings.
  rs,
};

namespace detail {
struct state_space_access;
} // namespace detail

/// All reachable markings of a net, numbered breadth first from the initial one, 0. Asking for what
/// the profile does not keep throws `error`.
class state_space {
public:
  [[nodiscard]] std::size_t state_count() const noexcept { return state_count_; }
  [[nodiscard]] std::uint64_t edge_count() const noexcept { return edge_count_; }
  [[nodiscard]] std::size_t deadlock_count() const noexcept { return deadlock_count_; }
  /// The memory that it holds, and the most that it held while it was built.
  [[nodiscard]] std::size_t bytes() const noexcept { return kept_->meter.memory_used(); }
  [[nodiscard]] std::size_t peak_bytes() const noexcept { return kept_->meter.memory_peak(); }

  [[nodiscard]] bool has_markings() const noexcept { return profile_ != storage_profile::lts; }
  [[nodiscard]] bool has_successors() const noexcept { return profile_ <= storage_profile::ks; }
  [[nodiscard]] bool has_enabled() const noexcept {
    return profile_ <= storage_profile::rsf && profile_ != storage_profile::ks;
  }

  [[nodiscard]] marking marking_of(std::size_t state) const {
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

  /// One for each enabled transition, in the order of enabled().
  [[nodiscard]] std::vector<std::size_t> successors(std::size_t state) const {
    require(has_successors(), "edges", state);
    const auto targets = kept_->graph.targets[state];
    return {targets.begin(), targets.end()};
  }

  /// In ascending order.
  [[nodiscard]] std::vector<transition_id> enabled(std::size_t state) const {
    require(has_enabled(), "transitions", state);
    std::vector<transition_id> transitions;
    for (const std::uint32_t t : kept_->graph.transitions[state])
      transitions.push_back(transition_id{t});
    return transitions;
  }

  [[nodiscard]] bool is_deadlock(std::size_t state) const {
    require(profile_ != storage_profile::rs, "deadlocks", state);
    return kept_->dead[state];
  }

private:
  friend detail::state_space_access;

  /// On the heap, because its parts refer to each other.
  struct storage {
    detail::budget meter;
    detail::compact_net net;
    std::optional<detail::explorer> states;
    detail::reachability_graph graph{meter};
    std::pmr::vector<bool> dead = std::pmr::vector<bool>(meter.memory());

    storage(const petri_net& original, const limits& bounds)
        : meter(bounds), net(original, whole(original)) {}
  };

  state_space(const petri_net& net, storage_profile profile, const limits& bounds)
      : kept_(std::make_unique<storage>(net, bounds)), profile_(profile) {
    std::vector<std::uint32_t> sorted;
    const detail::explorer::reducer in_order = [&](const detail::cursor& here) {
      sorted.assign(here.enabled().begin(), here.enabled().end());
      std::ranges::sort(sorted);
      return std::span<const std::uint32_t>(sorted);
    };
    auto& all = kept_->states.emplace(kept_->net, kept_->meter, detail::explorer::mode::plain,
                                      profile <= storage_profile::rsf ? in_order : nullptr);
    if (all.run([&](const detail::explorer::visit& node) { return keep(node); }) ==
        detail::explorer::status::unbounded)
      throw detail::search_stopped{
          {unknown::cause::unsupported, "the state space is infinite: place " +
                                            detail::quote(net.id(place_id{all.pump().second})) +
                                            " is unbounded"}};
    if (!has_markings())
      kept_->states.reset();
  }

  bool keep(const detail::explorer::visit& node) {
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
  }

  void require(bool kept, const std::string& what, std::size_t state) const {
    if (!kept)
      throw error("this state space's profile does not keep " + what);
    if (state >= state_count_)
      throw input_error("there is no state " + std::to_string(state));
  }

  std::unique_ptr<storage> kept_;
  storage_profile profile_;
  std::size_t state_count_ = 0;
  std::uint64_t edge_count_ = 0;
  std::size_t deadlock_count_ = 0;
};

struct detail::state_space_access {
  static state_space build(const petri_net& net, storage_profile profile, const limits& bounds) {
    return {net, profile, bounds};
  }
};

/// Unknown if a limit is reached, or if the net is unbounded.
[[nodiscard]] inline answer<state_space>
build_state_space(const petri_net& net, storage_profile profile, const limits& bounds = {}) {
  return detail::within_limits(
      [&] { return detail::state_space_access::build(net, profile, bounds); });
}

} // namespace pnslice

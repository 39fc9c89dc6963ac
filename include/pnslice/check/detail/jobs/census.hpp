// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A global property as a family of goals, and what the jobs on it know of each member: that a
/// transition is enabled, that a place changes, or that it holds two tokens. It settles the problem
/// as soon as it can, and its functions return whether that is still open.
class census {
public:
  enum class family { all_fire, dead_ones, one_is_stable, all_are_safe };

  [[nodiscard]] static std::optional<family> family_of(const problem& asked) {
    if (asks_only(asked, examination::quasi_liveness) ||
        asks_only(asked, net_property::simply_live))
      return family::all_fire;
    if (asks_only(asked, net_property::dead_transitions))
      return family::dead_ones;
    if (asks_only(asked, examination::stable_marking))
      return family::one_is_stable;
    return asks_for_safeness(asked) ? std::optional(family::all_are_safe) : std::nullopt;
  }

  /// Safeness is left out, as the jobs for its goal do the exploring.
  [[nodiscard]] static bool applies(const problem& asked) {
    return family_of(asked) && asked.goal() == nullptr;
  }

  explicit census(problem& asked)
      : asked_(asked), net_(compact(asked)), kind_(family_of(asked).value()),
        is_seen_(net_.transition_count()),
        members_(is_about_places() ? net_.place_count() : net_.transition_count(), state::open),
        open_(members_.size()) {}

  [[nodiscard]] family kind() const noexcept { return kind_; }
  [[nodiscard]] bool is_about_places() const noexcept { return kind_ >= family::one_is_stable; }
  [[nodiscard]] std::uint32_t size() const noexcept {
    return static_cast<std::uint32_t>(members_.size());
  }
  [[nodiscard]] std::size_t open_count() const noexcept { return open_; }
  [[nodiscard]] bool is_open(std::uint32_t member) const { return members_[member] == state::open; }

  [[nodiscard]] formula goal_of(std::uint32_t member) const {
    if (!is_about_places())
      return over_places(asked_.net(), formula::fireable(transition_id{member}));
    return kind_ == family::all_are_safe
               ? formula::compare({{place_id{member}}}, comparison::greater, 1)
               : formula::compare({{place_id{member}}}, comparison::unequal, net_.initial[member]);
  }

  [[nodiscard]] formula open_goal() const {
    std::vector<formula> goals;
    for (std::uint32_t member = 0; member < size(); ++member)
      if (is_open(member))
        goals.push_back(goal_of(member));
    return {formula::op::disjunction, std::move(goals)};
  }

  /// Requires a family that `applies`, and a reachable marking.
  bool note(const cursor& here, budget& meter, std::string_view words) {
    meter.spend(here.enabled().size());
    for (const std::uint32_t t : here.enabled())
      if (std::exchange(is_seen_[t], 1) == 0)
        note_enabled(t);
    return conclude(words);
  }

  bool note(transition_id enabled, std::string_view words) {
    note_enabled(index(enabled));
    return conclude(words);
  }

  /// Takes the answer to whether some open member's goal is reached, or this one's. A witness may
  /// pass others.
  bool learn(verdict found, std::optional<std::uint32_t> member, budget& meter) {
    if (!std::get<bool>(found.value))
      return member ? rule_out(*member, found.techniques) : rule_out_the_rest(found.techniques);
    if (kind_ == family::all_are_safe) {
      asked_.settle_goal(std::move(found));
      return false;
    }
    if (member)
      close(*member, state::reached);
    if (found.witness)
      follow(*found.witness, meter, found.techniques);
    return conclude(found.techniques);
  }

  bool rule_out(std::uint32_t member, std::string_view words) {
    close(member, state::out_of_reach);
    return conclude(words);
  }

  bool rule_out_the_rest(std::string_view words) {
    for (std::uint32_t member = 0; member < size(); ++member)
      close(member, state::out_of_reach);
    return conclude(words);
  }

private:
  enum class state : std::uint8_t { open, reached, out_of_reach };

  void close(std::uint32_t member, state known) {
    if (!is_open(member))
      return;
    members_[member] = known;
    --open_;
    if (known == state::out_of_reach)
      out_of_reach_.push_back(member);
  }

  void note_enabled(std::uint32_t t) {
    if (!is_about_places())
      return close(t, state::reached);
    for (const compact_net::change& change : net_.changes[t])
      close(change.place, state::reached);
  }

  /// Walks on after it, since rare transitions come in groups.
  void follow(const firing_sequence& witness, budget& meter, std::string_view words) {
    constexpr std::uint64_t further_steps = 2000;
    cursor here(net_, meter);
    for (const transition_id t : witness) {
      note(here, meter, words);
      here.fire(index(t));
    }
    for (std::uint64_t step = 0;
         note(here, meter, words) && step < further_steps && !here.enabled().empty(); ++step)
      here.fire(here.enabled()[scramble(++steps_taken_) % here.enabled().size()]);
  }

  bool conclude(std::string_view words) {
    const bool one_decides = kind_ == family::all_fire || kind_ == family::one_is_stable;
    if (open_ != 0 && !(one_decides && !out_of_reach_.empty()))
      return true;
    verdict found{false, {}, std::string(words)};
    std::ranges::sort(out_of_reach_);
    for (const std::uint32_t member :
         std::span(out_of_reach_)
             .first(one_decides && !out_of_reach_.empty() ? 1 : out_of_reach_.size()))
      if (kind_ != family::all_are_safe)
        found.culprits.push_back(is_about_places() ? node_id(place_id{member})
                                                   : transition_id{member});
    if (kind_ == family::dead_ones)
      found.value = static_cast<wide_int>(out_of_reach_.size());
    else
      found.value = out_of_reach_.empty() == (kind_ == family::all_fire) || !one_decides;
    asked_.settle(0, std::move(found));
    return false;
  }

  problem& asked_;
  const compact_net& net_;
  family kind_;
  std::vector<std::uint8_t> is_seen_;
  std::vector<state> members_;
  std::size_t open_;
  std::vector<std::uint32_t> out_of_reach_;
  std::uint64_t steps_taken_ = 0;
};

} // namespace pnslice::detail

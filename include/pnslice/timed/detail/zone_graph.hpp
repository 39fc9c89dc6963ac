// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/store/state_source.hpp>
#include <pnslice/timed/detail/zone_stepper.hpp>

#include <boost/container_hash/hash.hpp>

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <numeric>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The zones that a timed net reaches. They are finitely many if its markings are.
class zone_graph final : public state_source {
public:
  enum class joining {
    /// Only zones that can do the same are one state. That keeps the endless runs.
    equivalent,
    /// A new zone is dropped for one that can do as much. That keeps the shortest runs.
    into_earlier,
    /// An old one loses its steps for such a new one, too. That keeps what can be reached.
    into_any
  };

  /// Steps to more than `token_bound` tokens are left out.
  zone_graph(const firing_rule& rule, const zone_detail& kept, joining how,
             std::optional<wide_int> token_bound, budget& meter)
      : state_source(rule.steps.start(), meter), stepper_(rule, kept, meter), how_(how),
        token_bound_(token_bound), arena_(meter.memory()), buckets_(&arena_),
        states_(meter.memory()), current_(stepper_.start()) {
    static_cast<void>(number_of(current_.at, current_.values));
  }

  [[nodiscard]] zone_stepper& stepper() noexcept { return stepper_; }
  [[nodiscard]] bool was_cut() const noexcept { return was_cut_; }
  [[nodiscard]] std::uint32_t size() const override {
    return static_cast<std::uint32_t>(states_.size());
  }

  /// Whether another state has taken its place. Only its marking is left.
  [[nodiscard]] bool is_replaced(std::uint32_t state) const {
    return states_[state].bounds.empty();
  }
  /// Requires a state that is not replaced, as does the next.
  [[nodiscard]] const zone_state& current() const noexcept { return current_; }
  /// Of the time since the start: the bound on its negative.
  [[nodiscard]] time_bound earliest_in(std::uint32_t state) const {
    return states_[state].bounds[states_[state].clocks];
  }

  void go_to(std::uint32_t state) override {
    const stored_state& stored = states_[state];
    meter_.spend(16 + stored.bounds.size() / 4 + tokens().size() / 4);
    markings_.go_to(marking_number(state));
    steps_.clear();
    targets_.clear();
    latest_.clear();
    is_expanded_ = is_replaced(state);
    if (is_expanded_)
      return;
    current_.at.tokens = tokens();
    current_.at.clocks.clear();
    for (std::size_t i = 1; i < stored.at->size(); i += 2)
      current_.at.clocks.push_back(
          {static_cast<std::uint32_t>((*stored.at)[i]), (*stored.at)[i + 1]});
    current_.values = zone(stored.clocks, stored.bounds);
  }

  [[nodiscard]] std::span<const std::uint32_t> steps() override {
    expand();
    return steps_;
  }

  [[nodiscard]] std::span<const std::uint32_t> targets() override {
    expand();
    return targets_;
  }

  /// For each step, the bound on the time since the start at which it is taken.
  [[nodiscard]] std::span<const time_bound> latest_times() {
    expand();
    return latest_;
  }

private:
  /// The marking's number, and each clock's owner and count.
  using key = std::pmr::vector<std::uint64_t>;

  struct stored_state {
    const key* at;
    std::size_t clocks;
    std::pmr::vector<time_bound> bounds;
  };

  [[nodiscard]] std::uint32_t marking_number(std::uint32_t state) const override {
    return static_cast<std::uint32_t>(states_[state].at->front());
  }

  void expand() {
    if (std::exchange(is_expanded_, true))
      return;
    stepper_.system().for_each_move(
        current_.at, current_.values, [&](const timed_move& move, const zone& guarded) {
          if (token_bound_ && std::accumulate(move.after.tokens.begin(), move.after.tokens.end(),
                                              wide_int{0}) > *token_bound_) {
            was_cut_ = true;
            return;
          }
          steps_.push_back(move.transition);
          targets_.push_back(number_of(move.after, stepper_.after(move, guarded)));
          latest_.push_back(guarded(guarded.clock_count(), 0));
        });
    count_steps(steps_.size());
  }

  std::uint32_t number_of(const location& here, const zone& values) {
    constexpr std::uint32_t most_states = 0xFFFFFF00U;
    key_.assign(1, markings_.number_of(here.tokens));
    for (const clock_slot& each : here.clocks)
      key_.insert(key_.end(), {each.owner, each.count});
    auto& [at, bucket] = *buckets_.try_emplace(key_).first;
    const clock_horizons& horizons = stepper_.horizons_in(here);
    meter_.spend(64 + bucket.size() * (4 + values.clock_count()));
    for (auto other = bucket.rbegin(); other != bucket.rend(); ++other)
      if (horizons.is_simulated(values.bounds(), states_[*other].bounds) &&
          (how_ != joining::equivalent ||
           horizons.is_simulated(states_[*other].bounds, values.bounds())))
        return *other;
    if (size() == most_states)
      throw search_stopped{
          {unknown::cause::memory_limit, "the search holds as many zones as it can number"}};
    if (how_ == joining::into_any)
      std::erase_if(bucket, [&](std::uint32_t other) {
        if (horizons.is_simulated(states_[other].bounds, values.bounds()))
          states_[other].bounds = std::pmr::vector<time_bound>(meter_.memory());
        return is_replaced(other);
      });
    states_.push_back({&at,
                       values.clock_count(),
                       {values.bounds().begin(), values.bounds().end(), meter_.memory()}});
    bucket.push_back(size() - 1);
    return size() - 1;
  }

  zone_stepper stepper_;
  joining how_;
  std::optional<wide_int> token_bound_;
  bool was_cut_ = false;
  /// Freeing millions of small blocks one by one would overrun a time limit.
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<key, std::pmr::vector<std::uint32_t>, boost::hash<key>> buckets_;
  std::pmr::deque<stored_state> states_;
  key key_;
  zone_state current_;
  bool is_expanded_ = false;
  std::vector<std::uint32_t> steps_;
  std::vector<std::uint32_t> targets_;
  std::vector<time_bound> latest_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/core/firing.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail::symbolic {

/// The places of each level, from the lowest. Places that are on none must never change.
using layout = std::vector<std::vector<std::uint32_t>>;

/// What a step asks of one place, and does to it.
struct place_rule {
  std::uint32_t place;
  token_count least = 0;
  token_count most = most_tokens;
  wide_int effect = 0;

  friend bool operator==(const place_rule&, const place_rule&) = default;
};

/// A transition or a conjunction, with each place once.
using step_rule = std::vector<place_rule>;

/// Numbers the local states of each level as they are met, so a domain grows on demand, and knows
/// what the steps do to them. Levels count from 1.
class levels {
public:
  static constexpr std::uint32_t blocked = ~std::uint32_t{0} - 1;
  /// The action that changes nothing and is never blocked.
  static constexpr std::uint32_t stay = 0;

  /// The part of a step on one level.
  struct action {
    std::uint32_t level;
    step_rule rules;
    /// Backwards, it finds only local states that have been met.
    bool is_backward;
    std::pmr::vector<std::uint32_t> targets;
  };

  levels(const layout& places, marking initial, budget& meter)
      : meter_(meter), initial_(std::move(initial)), homes_(initial_.size()) {
    actions_.push_back({0, {}, false, {}});
    domains_.emplace_back();
    for (const std::vector<std::uint32_t>& members : places) {
      const auto level = static_cast<std::uint32_t>(domains_.size());
      domains_.push_back({members, std::pmr::vector<token_count>(meter.memory())});
      for (std::uint32_t i = 0; i < members.size(); ++i)
        homes_[members[i]] = {level, i};
      load(level, initial_);
      add_local(level);
    }
  }

  [[nodiscard]] std::uint32_t top() const noexcept {
    return static_cast<std::uint32_t>(domains_.size() - 1);
  }
  /// Its local state is 0 on each level.
  [[nodiscard]] const marking& initial() const noexcept { return initial_; }
  /// 0 for a constant place.
  [[nodiscard]] std::uint32_t level_of(std::uint32_t place) const { return homes_[place].level; }
  [[nodiscard]] std::span<const std::uint32_t> places_on(std::uint32_t level) const {
    return domains_[level].places;
  }
  [[nodiscard]] std::uint32_t size_of(std::uint32_t level) const { return domains_[level].count; }
  [[nodiscard]] token_count tokens_on(std::uint32_t place, std::uint32_t value) const {
    return tokens(homes_[place].level, value)[homes_[place].offset];
  }
  [[nodiscard]] std::span<const token_count> tokens(std::uint32_t level,
                                                    std::uint32_t value) const {
    const domain& at = domains_[level];
    return {at.tokens.data() + value * at.places.size(), at.places.size()};
  }
  /// The most on one place in any local state that a step has led to.
  [[nodiscard]] token_count peak() const noexcept { return peak_; }

  [[nodiscard]] std::optional<std::uint32_t> value_in(std::uint32_t level, const marking& all) {
    load(level, all);
    return find_local(level);
  }

  /// The step's actions from the highest down. Nothing if a constant place blocks it.
  [[nodiscard]] std::optional<std::vector<std::uint32_t>> actions_of(step_rule step,
                                                                     bool is_backward) {
    meter_.spend(32 * (1 + step.size()));
    std::ranges::sort(step, std::greater{}, [&](const place_rule& each) {
      return std::pair(level_of(each.place), each.place);
    });
    std::vector<std::uint32_t> chain;
    for (auto first = step.begin(), last = first; first != step.end(); first = last) {
      const std::uint32_t level = level_of(first->place);
      last = std::find_if(first, step.end(),
                          [&](const place_rule& each) { return level_of(each.place) != level; });
      if (level != 0)
        chain.push_back(action_for(level, {first, last}, is_backward));
      else if (!std::all_of(first, last, [&](const place_rule& each) {
                 return allows(each, initial_[each.place]);
               }))
        return std::nullopt;
    }
    return chain;
  }

  [[nodiscard]] const action& operator[](std::uint32_t number) const { return actions_[number]; }

  /// The local state after the action, or `blocked`.
  [[nodiscard]] std::uint32_t after(std::uint32_t number, std::uint32_t value) {
    if (number == stay)
      return value;
    const std::pmr::vector<std::uint32_t>& targets = actions_[number].targets;
    return value < targets.size() && targets[value] != not_yet_known
               ? targets[value]
               : work_out(actions_[number], value);
  }

private:
  static constexpr std::uint32_t not_yet_known = ~std::uint32_t{0};

  struct home {
    std::uint32_t level = 0;
    std::uint32_t offset = 0;
  };

  struct domain {
    std::vector<std::uint32_t> places;
    std::pmr::vector<token_count> tokens;
    hash_index numbers{};
    std::uint32_t count = 0;
  };

  static bool allows(const place_rule& rule, wide_int tokens) noexcept {
    return tokens >= rule.least && tokens <= rule.most;
  }

  void load(std::uint32_t level, const marking& all) {
    local_.clear();
    for (const std::uint32_t p : domains_[level].places)
      local_.push_back(all[p]);
  }

  [[nodiscard]] std::uint64_t hash_of_local() const noexcept {
    std::uint64_t hash = 0;
    for (const token_count each : local_)
      hash = hash * 0x9E3779B97F4A7C15U + each + 1;
    return scramble(hash);
  }

  [[nodiscard]] std::optional<std::uint32_t> find_local(std::uint32_t level) const {
    return domains_[level].numbers.find(hash_of_local(), [&](std::uint32_t value) {
      return std::ranges::equal(tokens(level, value), local_);
    });
  }

  std::uint32_t add_local(std::uint32_t level) {
    domain& at = domains_[level];
    if (at.count == blocked)
      throw search_stopped{{unknown::cause::memory_limit, "a level has 2^32 local states"}};
    meter_.require_memory(at.numbers.bytes());
    at.tokens.insert(at.tokens.end(), local_.begin(), local_.end());
    at.numbers.insert(hash_of_local(), at.count);
    peak_ = std::max(peak_, std::ranges::max(local_));
    return at.count++;
  }

  std::uint32_t action_for(std::uint32_t level, step_rule rules, bool is_backward) {
    std::uint64_t hash = is_backward ? 1 : 0;
    for (const place_rule& each : rules)
      hash = scramble(scramble(scramble(hash + each.place) + each.least - 3 * each.most) +
                      static_cast<std::uint64_t>(each.effect));
    if (const auto known = action_numbers_.find(hash, [&](std::uint32_t number) {
          return actions_[number].is_backward == is_backward && actions_[number].rules == rules;
        }))
      return *known;
    const auto number = static_cast<std::uint32_t>(actions_.size());
    actions_.push_back(
        {level, std::move(rules), is_backward, std::pmr::vector<std::uint32_t>(meter_.memory())});
    action_numbers_.insert(hash, number);
    return number;
  }

  [[gnu::noinline]] std::uint32_t work_out(action& taken, std::uint32_t value) {
    if (value >= taken.targets.size())
      taken.targets.resize(std::max(value + 1, size_of(taken.level)), not_yet_known);
    meter_.note(8);
    for (const place_rule& each : taken.rules)
      if (!allows(each, tokens_on(each.place, value) - (taken.is_backward ? each.effect : 0)))
        return taken.targets[value] = blocked;
    const std::span<const token_count> before = tokens(taken.level, value);
    local_.assign(before.begin(), before.end());
    meter_.note(32 + 2 * local_.size());
    for (const place_rule& each : taken.rules) {
      token_count& held = local_[homes_[each.place].offset];
      const wide_int then = held + (taken.is_backward ? -each.effect : each.effect);
      if (then > most_tokens)
        throw search_stopped{{unknown::cause::overflow, "a place's tokens overflow 64 bits"}};
      held = static_cast<token_count>(then);
    }
    const std::optional<std::uint32_t> known = find_local(taken.level);
    if (known || taken.is_backward)
      return taken.targets[value] = known.value_or(blocked);
    return taken.targets[value] = add_local(taken.level);
  }

  budget& meter_;
  marking initial_;
  std::vector<home> homes_;
  std::vector<domain> domains_;
  std::vector<action> actions_;
  hash_index action_numbers_;
  std::vector<token_count> local_;
  token_count peak_ = 0;
};

} // namespace pnslice::detail::symbolic

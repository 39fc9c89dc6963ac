// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/symbolic/detail/layered_set.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

namespace pnslice::detail::symbolic {

/// A number of which only counts whether it is 0.
struct presence {
  bool is_some = false;

  presence() = default;
  explicit presence(token_count count) : is_some(count != 0) {}
  presence& operator+=(presence other) noexcept {
    is_some = is_some || other.is_some;
    return *this;
  }
  friend presence operator*(presence a, presence b) noexcept {
    return presence(a.is_some && b.is_some ? 1 : 0);
  }
};

template <class Number>
concept tally = std::constructible_from<Number, token_count> && requires(Number a, Number b) {
  a += b;
  Number(a * b);
};

/// Counts the markings of a set, and those that enable each transition. `ways(tokens, places)` says
/// in how many ways tokens can be spread.
template <tally Number>
class path_counter {
public:
  using spreading = std::function<Number(token_count tokens, std::uint32_t places)>;

  path_counter(diagram_space& space, const layered_set& set, spreading ways)
      : space_(space), set_(set), meter_(space.nodes.meter()), ways_(std::move(ways)) {}

  [[nodiscard]] Number markings() {
    counts below{Number(1)};
    for (std::uint32_t level = 1; level <= set_.top(); ++level)
      below = through(level, weights_of(level, levels::stay), below);
    return below[0];
  }

  /// The lower parts of guards are counted once for all that share them, and only over the levels
  /// that they span.
  [[nodiscard]] std::vector<Number> enabling() {
    const std::vector<std::optional<std::uint32_t>> whole_guards = collect_guards();
    std::vector<counts> above = paths_from_the_top();
    std::vector<std::uint32_t> active{0};
    parts_[0].below = {Number(1)};
    for (std::uint32_t level = 1; level <= set_.top(); ++level) {
      for (const std::uint32_t number : starting_[level]) {
        part& fresh = parts_[number];
        fresh.below = through(level, weights_of(level, fresh.action), parts_[fresh.rest].below);
        for (std::size_t i = 0; fresh.is_whole && i < fresh.below.size(); ++i)
          fresh.total += Number(fresh.below[i] * above[level][i]);
      }
      const weights plain = weights_of(level, levels::stay);
      for (const std::uint32_t number : active)
        if (part& old = parts_[number]; old.needed_up_to > level)
          old.below = through(level, plain, old.below);
      active.insert(active.end(), starting_[level].begin(), starting_[level].end());
      std::erase_if(active, [&](std::uint32_t number) {
        if (parts_[number].needed_up_to <= level)
          parts_[number].below = counts();
        return parts_[number].needed_up_to <= level;
      });
      above[level] = counts();
    }
    parts_[0].total = parts_[0].below[0];
    std::vector<Number> all;
    all.reserve(whole_guards.size());
    for (const std::optional<std::uint32_t> number : whole_guards)
      all.push_back(number ? parts_[*number].total : Number());
    return all;
  }

private:
  /// By node of one level.
  using counts = std::vector<Number>;

  /// By local state; without factors, each that is allowed counts once.
  struct weights {
    std::vector<std::uint8_t> is_allowed;
    std::vector<Number> factors;
  };

  /// A guard from one of its levels down.
  struct part {
    std::uint32_t action = levels::stay;
    std::uint32_t rest = 0;
    std::uint32_t needed_up_to = 0;
    bool is_whole = false;
    counts below{};
    Number total{};
  };

  weights weights_of(std::uint32_t level, std::uint32_t action) {
    const auto places = space_.domains.places_on(level);
    const bool is_spread =
        std::ranges::any_of(places, [&](std::uint32_t p) { return space_.net.spread[p] != 1; });
    weights made;
    const std::uint32_t size = space_.domains.size_of(level);
    meter_.spend(size * (is_spread ? 32 * places.size() : 1));
    for (std::uint32_t value = 0; value < size; ++value) {
      made.is_allowed.push_back(space_.domains.after(action, value) == levels::blocked ? 0 : 1);
      if (is_spread)
        made.factors.emplace_back(made.is_allowed.back());
      for (std::size_t i = 0; is_spread && made.is_allowed.back() != 0 && i < places.size(); ++i) {
        token_count free = space_.domains.tokens(level, value)[i];
        for (const place_rule& each : space_.domains[action].rules)
          free -= each.place == places[i] ? each.least : 0;
        if (free != 0 && space_.net.spread[places[i]] != 1)
          made.factors.back() = made.factors.back() * ways_(free, space_.net.spread[places[i]]);
      }
    }
    return made;
  }

  static void add(Number& sum, const weights& given, std::uint32_t value, const Number& count) {
    if (!given.factors.empty())
      sum += Number(given.factors[value] * count);
    else if (given.is_allowed[value] != 0)
      sum += count;
  }

  counts through(std::uint32_t level, const weights& given, const counts& below) {
    const layered_set::layer& at = set_[level];
    meter_.spend(16 + (1 + sizeof(Number) / 8) * at.edges.size());
    counts here(at.size());
    for (std::size_t number = 0; number < at.size(); ++number)
      for (const edge& way : at[number])
        add(here[number], given, way.value, below[way.child]);
    return here;
  }

  std::vector<counts> paths_from_the_top() {
    std::vector<counts> above(set_.top() + 1);
    above.back() = {Number(1)};
    std::size_t held = 0;
    for (std::uint32_t level = set_.top(); level != 0; --level) {
      const layered_set::layer& at = set_[level];
      meter_.spend(4 * at.edges.size());
      meter_.require_memory(held += 2 * sizeof(Number) * at.size());
      const weights plain = weights_of(level, levels::stay);
      above[level - 1].resize(set_[level - 1].size());
      for (std::size_t number = 0; number < at.size(); ++number)
        for (const edge& way : at[number])
          add(above[level - 1][way.child], plain, way.value, above[level][number]);
    }
    return above;
  }

  /// For each transition its part, unless a constant place blocks it.
  std::vector<std::optional<std::uint32_t>> collect_guards() {
    parts_.assign(1, {.needed_up_to = set_.top() + 1});
    starting_.assign(set_.top() + 1, {});
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
    std::vector<std::optional<std::uint32_t>> wholes;
    for (const step_rule& step : space_.net.steps) {
      auto chain = space_.domains.actions_of(guard_of(step), false);
      std::uint32_t rest = 0;
      for (; chain && !chain->empty(); chain->pop_back()) {
        const std::uint32_t level = space_.domains[chain->back()].level;
        const auto [found, is_new] = numbers.emplace(std::uint64_t{rest} << 32U | chain->back(),
                                                     static_cast<std::uint32_t>(parts_.size()));
        parts_[rest].needed_up_to = std::max(parts_[rest].needed_up_to, level);
        if (is_new) {
          parts_.push_back({chain->back(), rest});
          starting_[level].push_back(found->second);
        }
        rest = found->second;
      }
      parts_[rest].is_whole = true;
      wholes.push_back(chain ? std::optional(rest) : std::nullopt);
    }
    return wholes;
  }

  diagram_space& space_;
  const layered_set& set_;
  budget& meter_;
  spreading ways_;
  /// The first asks nothing.
  std::vector<part> parts_;
  std::vector<std::vector<std::uint32_t>> starting_;
};

/// For each transition, whether a marking of the set enables it.
[[nodiscard]] inline std::vector<presence> enabled_somewhere(diagram_space& space,
                                                             const layered_set& set) {
  return path_counter<presence>(
             space, set,
             [](token_count /*tokens*/, std::uint32_t /*places*/) { return presence(1); })
      .enabling();
}

} // namespace pnslice::detail::symbolic

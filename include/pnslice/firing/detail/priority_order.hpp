// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/features.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Which transitions hold back which.
class priority_order {
public:
  priority_order() = default;

  /// Throws input_error if the rules have a cycle.
  priority_order(const petri_net& net, const net_features& features) : levels_(features.levels) {
    constexpr std::size_t most_ranked = 10'000;
    if (features.priorities.empty())
      return;
    positions_.resize(net.transition_count(), unranked);
    std::vector<std::vector<std::size_t>> rules_over;
    for (std::size_t rule = 0; rule < features.priorities.size(); ++rule)
      for (const transition_id t :
           features.priorities[rule].higher | features.priorities[rule].lower) {
        if (positions_[index(t)] == unranked) {
          positions_[index(t)] = static_cast<std::uint32_t>(rules_over.size());
          rules_over.emplace_back();
        }
        if (features.priorities[rule].lower.contains(t))
          rules_over[positions_[index(t)]].push_back(rule);
      }
    if (rules_over.size() > most_ranked)
      throw input_error("priorities can rank at most " + std::to_string(most_ranked) +
                        " transitions");
    above_.resize(rules_over.size());
    firing_sequence higher;
    for (const priority_rule& rule : features.priorities)
      higher.insert(higher.end(), rule.higher.begin(), rule.higher.end());
    higher_ = transition_set(std::move(higher));
    for (const transition_id t : transitions(net))
      if (positions_[index(t)] != unranked) {
        close_above(positions_[index(t)], features.priorities, rules_over);
        if (outranks(index(t), index(t)))
          throw input_error("the priorities are no order, as " + quote(net.id(t)) +
                            " may be above itself");
      }
  }

  [[nodiscard]] bool has_levels() const noexcept { return !levels_.empty(); }
  [[nodiscard]] bool has_rules() const noexcept { return !above_.empty(); }
  [[nodiscard]] std::uint32_t level(std::uint32_t t) const { return has_levels() ? levels_[t] : 0; }

  /// By the rules, which hold a transition back only at an instant at which the higher one can
  /// fire.
  [[nodiscard]] bool outranks(std::uint32_t higher, std::uint32_t t) const {
    return has_rules() && positions_[t] != unranked && positions_[higher] != unranked &&
           above_[positions_[t]][positions_[higher]];
  }

  [[nodiscard]] bool may_outrank(std::uint32_t t) const {
    return level(t) != 0 || higher_.contains(transition_id{t});
  }

  void keep_top_level(std::vector<std::uint32_t>& enabled) const {
    std::uint32_t top = 0;
    for (const std::uint32_t t : enabled)
      top = std::max(top, level(t));
    std::erase_if(enabled, [&](std::uint32_t t) { return level(t) != top; });
  }

  void drop_outranked(std::vector<std::uint32_t>& ready) const {
    if (!has_rules())
      return;
    const std::vector<std::uint32_t> all = ready;
    std::erase_if(ready, [&](std::uint32_t t) {
      return positions_[t] != unranked &&
             std::ranges::any_of(all, [&](std::uint32_t other) { return outranks(other, t); });
    });
  }

private:
  static constexpr std::uint32_t unranked = ~std::uint32_t{0};

  void close_above(std::uint32_t position, std::span<const priority_rule> rules,
                   const std::vector<std::vector<std::size_t>>& rules_over) {
    std::vector<bool>& found = above_[position];
    found.resize(above_.size());
    std::vector<bool> is_used(rules.size());
    for (std::vector<std::uint32_t> open{position}; !open.empty();) {
      const std::uint32_t next = open.back();
      open.pop_back();
      for (const std::size_t rule : rules_over[next]) {
        if (is_used[rule])
          continue;
        is_used[rule] = true;
        for (const transition_id t : rules[rule].higher)
          if (!found[positions_[index(t)]]) {
            found[positions_[index(t)]] = true;
            open.push_back(positions_[index(t)]);
          }
      }
    }
  }

  std::vector<std::uint32_t> levels_;
  /// By transition: its row and column in `above_`.
  std::vector<std::uint32_t> positions_;
  std::vector<std::vector<bool>> above_;
  transition_set higher_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/features.hpp>
#include <pnslice/graph/origin_map.hpp>
#include <pnslice/io/detail/reading/extras_log.hpp>
#include <pnslice/io/detail/writing/tool_limits.hpp>
#include <pnslice/io/format.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Those of a model's features that a format holds, by the nodes of the net that is written. Each
/// kind is kept whole, or not at all.
class written_features {
public:
  /// For a net without any.
  written_features() = default;
  /// `origin` is ascending. The features must outlive this.
  written_features(const net_features& all, origin_map origin, net_format format)
      : all_(&all), origin_(std::move(origin)) {
    if (format == net_format::pipe)
      choose_for_pipe();
    if (format == net_format::tina)
      choose_for_tina();
    keep_if(format == net_format::lola, extras_log::fairness);
  }
  /// For the unfolding of a net that has these extras.
  explicit written_features(const std::vector<std::string>& lost)
      : lacks_rates_(std::ranges::count(lost, extras_log::rates) != 0) {}

  /// One of `extras_log`'s kinds.
  [[nodiscard]] bool keeps(std::string_view kind) const { return kept_.contains(kind); }
  /// The model has rates, and they are not written.
  [[nodiscard]] bool lacks_rates() const noexcept { return lacks_rates_; }

  /// Null unless this kind is kept, and the node has a value.
  template <class Subject, class Value>
  [[nodiscard]] const Value*
  of(std::string_view kind, std::map<Subject, Value> net_features::*values, Subject node) const {
    return keeps(kind) ? find(all_->*values, original(node)) : nullptr;
  }

  [[nodiscard]] bool is_timeless_test(node_link arc) const {
    return keeps(extras_log::time) && all_->tests.contains(original(arc));
  }

  [[nodiscard]] std::vector<std::pair<place_id, stopwatch>> stopwatches_of(transition_id t) const {
    std::vector<std::pair<place_id, stopwatch>> found;
    for (auto [at, end] = stopwatches_.equal_range(t); at != end; ++at)
      found.push_back(at->second);
    return found;
  }

  /// Among the immediate transitions, from 1.
  [[nodiscard]] double priority_of(transition_id t) const {
    if (!keeps(extras_log::priorities) || find(all_->delays, origin_(t)) != nullptr)
      return 1;
    return has_own_numbers_ ? number_of(origin_(t)) : level_of(origin_(t)) + 1;
  }

  /// The levels too.
  [[nodiscard]] std::vector<priority_rule> priority_rules() const {
    std::vector<priority_rule> rules;
    if (!keeps(extras_log::priorities))
      return rules;
    for (const priority_rule& rule : all_->priorities)
      rules.push_back({own(rule.higher), own(rule.lower)});
    std::map<std::uint32_t, transition_set> levels;
    for (std::size_t t = 0; t < origin_.transitions.size(); ++t)
      levels[level_of(origin_.transitions[t])].insert(to_id<transition_id>(t));
    for (auto lower = levels.begin(); lower != levels.end() && std::next(lower) != levels.end();
         ++lower)
      rules.push_back({std::next(lower)->second, lower->second});
    return rules;
  }

private:
  template <class Subject, class Value>
  static const Value* find(const std::map<Subject, Value>& values, Subject node) {
    const auto found = values.find(node);
    return found == values.end() ? nullptr : &found->second;
  }

  template <dense_id Id>
  static std::optional<Id> position_in(const std::vector<Id>& origins, Id node) {
    const auto found = std::ranges::lower_bound(origins, node);
    if (found == origins.end() || *found != node)
      return std::nullopt;
    return to_id<Id>(static_cast<std::size_t>(found - origins.begin()));
  }

  template <dense_id Id>
  [[nodiscard]] Id original(Id node) const {
    return origin_(node);
  }
  [[nodiscard]] node_link original(node_link arc) const {
    return {origin_(arc.place), origin_(arc.transition)};
  }

  [[nodiscard]] transition_set own(const transition_set& originals) const {
    transition_set found;
    for (const transition_id t : originals)
      if (const auto position = position_in(origin_.transitions, t))
        found.insert(*position);
    return found;
  }

  [[nodiscard]] std::uint32_t level_of(transition_id t) const {
    return all_->levels.empty() ? 0 : all_->levels[index(t)];
  }
  [[nodiscard]] double number_of(transition_id t) const {
    const expression* const given = find(all_->priority_numbers, t);
    return given == nullptr ? 1 : given->value().value_or(0);
  }

  static bool is_whole(const expression& number) {
    return number.value() && *number.value() >= 0 && std::floor(*number.value()) == *number.value();
  }

  void keep_if(bool fits, std::string_view kind) {
    if (fits)
      kept_.insert(kind);
  }

  /// PIPE has constant rates, and puts all timed transitions below the immediate ones.
  void choose_for_pipe() {
    bool rates_fit = !all_->timed;
    std::set<std::uint32_t> timed_levels;
    std::set<std::pair<std::uint32_t, double>> immediate;
    for (const transition_id t : origin_.transitions) {
      const expression* const weight = find(all_->weights, t);
      const delay* const wait = find(all_->delays, t);
      if (wait == nullptr) {
        immediate.emplace(level_of(t), number_of(t));
        rates_fit = rates_fit && (weight == nullptr || weight->value());
        continue;
      }
      timed_levels.insert(level_of(t));
      rates_fit = rates_fit && weight == nullptr && wait->distribution == delay::exponential &&
                  wait->parameters.size() == 1 && wait->parameters[0].value() &&
                  wait->servers.value_or(1).value() == 1.0;
    }
    rates_fit = rates_fit && timed_levels.size() <= 1 &&
                (timed_levels.empty() || immediate.empty() ||
                 *timed_levels.begin() < immediate.begin()->first);
    keep_if(rates_fit, extras_log::rates);
    lacks_rates_ = !rates_fit && !(all_->delays.empty() && all_->weights.empty());
    keep_if(all_->priorities.empty() && !lacks_rates_, extras_log::priorities);
    has_own_numbers_ = std::ranges::all_of(immediate,
                                           [](const auto& each) {
                                             return each.second >= 1 && is_whole(each.second);
                                           }) &&
                       std::ranges::adjacent_find(immediate, [](const auto& a, const auto& b) {
                         return a.first == b.first || a.second >= b.second;
                       }) == immediate.end();
    keep_if(std::ranges::all_of(all_->capacities,
                                [](const auto& each) {
                                  return each.second != 0 && each.second <= most_in_32_bits;
                                }),
            extras_log::capacities);
  }

  void choose_for_tina() {
    const auto has_interval = [&](transition_id t) { return all_->intervals.contains(t); };
    keep_if(all_->timed && all_->ages.empty() && all_->age_limits.empty() &&
                all_->transports.empty() && all_->delays.empty() &&
                !(all_->intervals.empty() && all_->stopwatches.empty()) &&
                std::ranges::all_of(all_->urgent, has_interval) &&
                std::ranges::all_of(all_->intervals,
                                    [](const auto& each) {
                                      return is_whole(each.second.earliest) &&
                                             is_whole(each.second.latest.value_or(0));
                                    }),
            extras_log::time);
    for (const auto& [arc, watch] : all_->stopwatches) {
      const auto p = position_in(origin_.places, arc.place);
      const auto t = position_in(origin_.transitions, arc.transition);
      if (p && t && keeps(extras_log::time))
        stopwatches_.emplace(*t, std::pair(*p, watch));
    }
    // Rules chain, also through a transition that is not written.
    keep_if(std::ranges::all_of(all_->priorities,
                                [&](const priority_rule& rule) {
                                  return (rule.higher & rule.lower).empty() &&
                                         own(rule.higher).size() == rule.higher.size();
                                }),
            extras_log::priorities);
  }

  const net_features* all_ = nullptr;
  origin_map origin_;
  std::set<std::string_view> kept_;
  std::multimap<transition_id, std::pair<place_id, stopwatch>> stopwatches_;
  bool lacks_rates_ = false;
  bool has_own_numbers_ = false;
};

} // namespace pnslice::detail

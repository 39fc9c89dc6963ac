// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/prefix/histories.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail::unfolded {

/// Finds each extension once: when the newest history in it has been added.
class extension_finder {
public:
  using receiver = std::function<void(std::uint32_t rule, std::span<const std::uint32_t> holdings)>;

  extension_finder(const occurrence_net& prefix, const histories& known, receiver receive,
                   budget& meter)
      : prefix_(prefix), known_(known), receive_(std::move(receive)), meter_(meter),
        by_place_(prefix.net.place_count()) {}

  /// The holdings from `first` on are new, and `older` are concurrent with them.
  void find(std::uint32_t first, std::span<const std::uint32_t> older) {
    first_ = first;
    std::vector<std::uint32_t> all(older.begin(), older.end());
    std::vector<std::uint32_t> rules;
    for (std::uint32_t fresh = first; fresh < known_.holding_count(); ++fresh) {
      all.push_back(fresh);
      for (const std::uint32_t r : prefix_.net.users[place_of(fresh)])
        if (!known_[fresh].is_reading ||
            std::ranges::count(prefix_.net.rules[r].takes, place_of(fresh)) != 0)
          rules.push_back(r);
    }
    meter_.spend(8 * (all.size() + rules.size()));
    for (const std::uint32_t each : all)
      by_place_[place_of(each)].at(known_[each].is_reading).push_back(each);
    std::ranges::sort(rules);
    rules.erase(std::unique(rules.begin(), rules.end()), rules.end());
    for (const std::uint32_t r : rules)
      choose_guards(rule_ = r);
    for (const std::uint32_t each : all)
      by_place_[place_of(each)].at(known_[each].is_reading).clear();
  }

private:
  [[nodiscard]] std::uint32_t place_of(std::uint32_t number) const {
    return prefix_.conditions[known_[number].condition].place;
  }

  [[nodiscard]] bool fits(std::uint32_t number) const {
    return number >= first_ || std::ranges::all_of(chosen_, [&](std::uint32_t other) {
             return other >= first_ || known_.are_concurrent(number, other);
           });
  }

  /// In a safe net, no older token stands beside a new one on its place.
  void choose_guards(std::uint32_t r) {
    const contextual_net::rule& rule = prefix_.net.rules[r];
    const auto options = [&](std::size_t i) -> const auto& {
      return by_place_[rule.guard(i)][0];
    };
    for (std::size_t i = 0; i < rule.guard_count(); ++i)
      if (meter_.note(1); options(i).empty())
        return;
    chosen_.clear();
    for (std::vector<std::size_t> tried{0}; !tried.empty();) {
      meter_.spend(4);
      const std::size_t i = tried.size() - 1;
      chosen_.resize(i);
      if (tried[i] == options(i).size()) {
        tried.pop_back();
      } else if (const std::uint32_t next = options(i)[tried[i]++]; fits(next)) {
        chosen_.push_back(next);
        if (chosen_.size() < rule.guard_count())
          tried.push_back(0);
        else
          offer_readers(rule.takes.size());
      }
    }
  }

  void offer_readers(std::size_t taken) {
    readers_.clear();
    for (const std::uint32_t own : std::span(chosen_).first(taken))
      for (const std::uint32_t reader : by_place_[place_of(own)][1])
        if (meter_.note(2); known_[reader].condition == known_[own].condition)
          readers_.push_back(reader);
    // The newest first, as it may bring older ones with it.
    std::ranges::sort(readers_, std::greater{});
    const bool has_newest = !readers_.empty() && readers_[0] >= first_;
    if (has_newest)
      chosen_.push_back(readers_[0]);
    choose_readers(0);
  }

  void choose_readers(std::size_t next) {
    receive_(rule_, chosen_);
    for (std::uint32_t decided = none; next < readers_.size(); ++next) {
      const holding& reader = known_[readers_[next]];
      if (std::exchange(decided, reader.history) == reader.history ||
          known_.includes(chosen_, {reader.condition, reader.history}) || !fits(readers_[next]))
        continue;
      chosen_.push_back(readers_[next]);
      choose_readers(next + 1);
      chosen_.pop_back();
    }
  }

  const occurrence_net& prefix_;
  const histories& known_;
  receiver receive_;
  budget& meter_;
  /// The holdings to choose from: of producers, and of readers.
  std::vector<std::array<std::vector<std::uint32_t>, 2>> by_place_;
  std::uint32_t first_ = 0;
  std::uint32_t rule_ = 0;
  std::vector<std::uint32_t> chosen_;
  std::vector<std::uint32_t> readers_;
};

} // namespace pnslice::detail::unfolded

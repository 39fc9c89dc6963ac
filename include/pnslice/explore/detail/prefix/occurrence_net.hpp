// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/explore/detail/prefix/contextual_net.hpp>

#include <boost/range/irange.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <deque>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace pnslice::detail::unfolded {

using numbers = std::pmr::vector<std::uint32_t>;
inline constexpr std::uint32_t none = ~std::uint32_t{0};

/// A prefix of a net's unfolding. A condition is one token on a place, and an event one firing.
struct occurrence_net {
  struct condition {
    std::uint32_t place;
    /// `none` for an initial one.
    std::uint32_t producer;
    numbers takers;
    numbers readers;
  };

  struct event {
    std::uint32_t rule;
    /// In the order of the rule's guards.
    numbers guards;
    /// Its conditions follow each other.
    std::uint32_t first_given;
    /// All its histories end in markings that smaller ones reach, so nothing follows it.
    bool is_cutoff = true;
  };

  occurrence_net(const compact_net& given, budget& meter)
      : net(given), conditions(meter.memory()), events(meter.memory()) {}

  contextual_net net;
  std::pmr::deque<condition> conditions;
  std::pmr::deque<event> events;

  [[nodiscard]] const contextual_net::rule& rule_of(std::uint32_t e) const {
    return net.rules[events[e].rule];
  }
  [[nodiscard]] std::span<const std::uint32_t> taken_by(std::uint32_t e) const {
    return std::span(events[e].guards).first(rule_of(e).takes.size());
  }
  [[nodiscard]] auto given_by(std::uint32_t e) const {
    return boost::irange(events[e].first_given,
                         events[e].first_given +
                             static_cast<std::uint32_t>(rule_of(e).gives.size()));
  }

  struct schedule {
    /// An order in which they can fire; or, if there is none, a cycle among them.
    std::vector<std::uint32_t> events;
    bool is_cycle = false;
  };

  /// For events that include their causes and share no token. A reader must fire before the taker.
  template <std::predicate<std::uint32_t> IsMember>
  [[nodiscard]] schedule ordered(std::span<const std::uint32_t> chosen, IsMember is_member,
                                 budget& meter) const {
    std::unordered_map<std::uint32_t, bool> is_done;
    schedule made;
    std::vector<std::uint32_t> path;
    // An event comes twice: to be opened, and then to be finished.
    std::vector<std::pair<std::uint32_t, bool>> stack;
    for (const std::uint32_t e : chosen)
      stack.emplace_back(e, false);
    while (!stack.empty()) {
      meter.spend(16);
      const auto [e, is_finishing] = stack.back();
      stack.pop_back();
      const auto [seen, is_new] = is_done.try_emplace(e, false);
      if (is_finishing) {
        seen->second = true;
        path.pop_back();
        made.events.push_back(e);
      } else if (is_new) {
        path.push_back(e);
        stack.emplace_back(e, true);
        for (const std::uint32_t c : events[e].guards)
          if (conditions[c].producer != none)
            stack.emplace_back(conditions[c].producer, false);
        for (const std::uint32_t c : taken_by(e))
          for (const std::uint32_t reader : conditions[c].readers)
            if (is_member(reader))
              stack.emplace_back(reader, false);
      } else if (!seen->second) {
        return {{std::ranges::find(path, e), path.end()}, true};
      }
    }
    return made;
  }

  [[nodiscard]] firing_sequence run_of(std::span<const std::uint32_t> order) const {
    firing_sequence run;
    for (const std::uint32_t e : order)
      run.push_back(transition_id{rule_of(e).transition});
    return run;
  }
};

} // namespace pnslice::detail::unfolded

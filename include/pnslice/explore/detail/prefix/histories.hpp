// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/prefix/occurrence_net.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail::unfolded {

/// A condition, with a history of its producer or of one of its readers.
struct holding {
  std::uint32_t condition;
  /// `none` for an initial condition.
  std::uint32_t history;
  bool is_reading;
  /// In ascending order.
  numbers concurrent;
};

/// An event that can be added, or a new history for an event that is there.
struct extension {
  std::uint32_t rule;
  /// One for each of the rule's guards, and then readers of what it takes.
  numbers holdings;
  /// The rules that fire in the history, in ascending order.
  numbers fired;
};

/// With read arcs, an event can have several histories: whoever reads a token that it takes may
/// have fired before it, or never. This keeps those that are no cut-offs, and which of their
/// holdings are concurrent (Rodríguez, Schwoon and Baldan).
class histories {
public:
  /// A condition, and a history that ends by reading it.
  using reading = std::pair<std::uint32_t, std::uint32_t>;

  histories(const occurrence_net& prefix, budget& meter)
      : prefix_(prefix), meter_(meter), all_(meter.memory()), holdings_(meter.memory()) {}

  [[nodiscard]] const holding& operator[](std::uint32_t number) const { return holdings_[number]; }
  [[nodiscard]] std::uint32_t holding_count() const noexcept {
    return static_cast<std::uint32_t>(holdings_.size());
  }
  [[nodiscard]] std::uint32_t event_of(std::uint32_t number) const { return all_[number].event; }

  [[nodiscard]] bool are_concurrent(std::uint32_t a, std::uint32_t b) const {
    meter_.spend(8);
    return a == b || std::ranges::binary_search(holdings_[a].concurrent, b);
  }

  /// Whether one of the holdings has that reading in its history.
  [[nodiscard]] bool includes(std::span<const std::uint32_t> chosen, reading wanted) const {
    meter_.spend(4 * chosen.size());
    return std::ranges::any_of(chosen, [&](std::uint32_t each) {
      return std::ranges::binary_search(readings_of(each), wanted);
    });
  }

  /// All histories behind these holdings, in an order in which they can fire.
  [[nodiscard]] std::vector<std::uint32_t> behind(std::span<const std::uint32_t> chosen) {
    std::vector<std::uint32_t> found;
    ++visit_;
    const auto add = [&](std::span<const std::uint32_t> more) {
      meter_.spend(8 * more.size());
      for (const std::uint32_t each : more)
        if (const std::uint32_t h = holdings_[each].history;
            h != none && std::exchange(all_[h].visit, visit_) != visit_)
          found.push_back(h);
    };
    add(chosen);
    for (std::size_t next = 0; next != found.size();)
      add(all_[found[next++]].holdings);
    std::ranges::sort(found);
    return found;
  }

  /// The total adequate order of Esparza, Römer and Vogler: by size, by what fires, and by when.
  [[nodiscard]] bool is_before(const extension& a, const extension& b) {
    meter_.note(8 + a.fired.size() / 4);
    if (a.fired.size() != b.fired.size())
      return a.fired.size() < b.fired.size();
    return a.fired != b.fired ? a.fired < b.fired : layers_of(a) < layers_of(b);
  }

  /// The holdings that stay concurrent with what the extension gives.
  [[nodiscard]] numbers beside(const extension& next) const {
    const auto size_of = [&](std::uint32_t each) { return holdings_[each].concurrent.size(); };
    const std::uint32_t narrowest = std::ranges::min(next.holdings, {}, size_of);
    numbers common(holdings_[narrowest].concurrent, meter_.memory());
    common.insert(std::ranges::lower_bound(common, narrowest), narrowest);
    const std::vector<std::uint32_t> taken = taken_by(next);
    std::erase_if(common, [&](std::uint32_t other) {
      return std::ranges::binary_search(taken, holdings_[other].condition) ||
             !std::ranges::all_of(next.holdings,
                                  [&](std::uint32_t own) {
                                    return own == narrowest || are_concurrent(own, other);
                                  }) ||
             std::ranges::any_of(readings_of(other), [&](reading each) {
               return std::ranges::binary_search(taken, each.first) &&
                      !includes(next.holdings, each);
             });
    });
    return common;
  }

  void add_initial_holdings() {
    for (std::uint32_t c = 0; c < prefix_.conditions.size(); ++c)
      holdings_.push_back({c, none, false, numbers(meter_.memory())});
    connect(0, {});
  }

  void add(const extension& next, std::uint32_t event, std::span<const std::uint32_t> concurrent) {
    const auto number = static_cast<std::uint32_t>(all_.size());
    const std::uint32_t first = holding_count();
    history made{event, level_of(next), {next.holdings, meter_.memory()}, open_readings(next)};
    for (const std::uint32_t c : prefix_.given_by(event))
      holdings_.push_back({c, number, false, numbers(meter_.memory())});
    for (const std::uint32_t c :
         std::span(prefix_.events[event].guards).subspan(prefix_.taken_by(event).size()))
      if (is_ever_taken(prefix_.conditions[c].place)) {
        holdings_.push_back({c, number, true, numbers(meter_.memory())});
        made.readings.emplace_back(c, number);
      }
    std::ranges::sort(made.readings);
    all_.push_back(std::move(made));
    connect(first, concurrent);
  }

private:
  struct history {
    std::uint32_t event;
    /// The longest chain of events in it.
    std::uint32_t level;
    numbers holdings;
    /// Sorted. Only those of conditions that are still marked at its end matter.
    std::pmr::vector<reading> readings;
    std::uint64_t visit = 0;
  };

  [[nodiscard]] std::span<const reading> readings_of(std::uint32_t number) const {
    const std::uint32_t h = holdings_[number].history;
    return h == none ? std::span<const reading>() : all_[h].readings;
  }

  [[nodiscard]] bool is_ever_taken(std::uint32_t p) const {
    return std::ranges::any_of(prefix_.net.users[p], [&](std::uint32_t r) {
      meter_.note(2);
      return std::ranges::count(prefix_.net.rules[r].takes, p) != 0;
    });
  }

  [[nodiscard]] std::vector<std::uint32_t> taken_by(const extension& next) const {
    std::vector<std::uint32_t> taken;
    for (std::size_t i = 0; i < prefix_.net.rules[next.rule].takes.size(); ++i)
      taken.push_back(holdings_[next.holdings[i]].condition);
    std::ranges::sort(taken);
    return taken;
  }

  [[nodiscard]] std::pmr::vector<reading> open_readings(const extension& next) const {
    std::pmr::vector<reading> open(meter_.memory());
    const std::vector<std::uint32_t> taken = taken_by(next);
    for (const std::uint32_t each : next.holdings)
      std::ranges::copy_if(readings_of(each), std::back_inserter(open), [&](reading old) {
        return !std::ranges::binary_search(taken, old.first);
      });
    meter_.spend(8 * open.size());
    std::ranges::sort(open);
    open.erase(std::unique(open.begin(), open.end()), open.end());
    return open;
  }

  [[nodiscard]] std::uint32_t level_of(const extension& next) const {
    std::uint32_t level = 0;
    for (const std::uint32_t each : next.holdings)
      if (const std::uint32_t h = holdings_[each].history; h != none)
        level = std::max(level, all_[h].level);
    return level + 1;
  }

  [[nodiscard]] std::vector<std::pair<std::uint32_t, std::uint32_t>>
  layers_of(const extension& next) {
    std::vector layers{std::pair(level_of(next), next.rule)};
    for (const std::uint32_t h : behind(next.holdings))
      layers.emplace_back(all_[h].level, prefix_.events[all_[h].event].rule);
    std::ranges::sort(layers);
    return layers;
  }

  /// The holdings from `first` on are concurrent with each other, and with the older ones given.
  void connect(std::uint32_t first, std::span<const std::uint32_t> older) {
    for (std::uint32_t fresh = first; fresh < holding_count(); ++fresh) {
      meter_.spend(4 * older.size() + holding_count() - first);
      numbers& own = holdings_[fresh].concurrent;
      own.assign(older.begin(), older.end());
      for (const std::uint32_t other : older)
        holdings_[other].concurrent.push_back(fresh);
      for (std::uint32_t sibling = first; sibling < holding_count(); ++sibling)
        if (sibling != fresh)
          own.push_back(sibling);
    }
  }

  const occurrence_net& prefix_;
  budget& meter_;
  std::pmr::deque<history> all_;
  std::pmr::deque<holding> holdings_;
  std::uint64_t visit_ = 0;
};

} // namespace pnslice::detail::unfolded

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/firing/detail/window.hpp>
#include <pnslice/graph/features.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// What a model says about time. A clock's owner is a transition, or in a timed-arc net a place.
struct time_rule {
  enum class clocks {
    none,
    /// Tina's: a clock restarts if its transition is disabled once the inputs are taken.
    intervals,
    /// A stochastic net's race with enabling memory: only the marking after the firing counts.
    race,
    /// TAPAAL's: tokens age.
    ages
  };

  /// An input arc of a timed-arc net.
  struct aged_arc {
    std::uint32_t from;
    /// For a transport arc, whose ages then also fit that place's invariant.
    std::optional<std::uint32_t> to;
    token_count weight;
    window ages;
  };

  /// The greatest constants that a clock is still compared with, from below and from above.
  struct horizon {
    std::optional<exact_time> lower;
    std::optional<exact_time> upper;

    [[nodiscard]] std::optional<exact_time> greater() const { return std::max(lower, upper); }
    friend bool operator==(const horizon&, const horizon&) = default;
  };

  clocks kind = clocks::none;
  // By transition.
  std::vector<window> windows;
  std::vector<std::vector<std::pair<std::uint32_t, stopwatch>>> stopwatches;
  std::vector<std::vector<aged_arc>> inputs;
  // By place.
  std::vector<window> invariants;
  // By owner.
  std::vector<std::vector<exact_time>> constants;
  std::vector<horizon> horizons;
  /// It divides all constants.
  exact_time unit = 1;
  bool has_stopwatches = false;
  /// If there is one, the model may have fewer runs than this rule, for this reason.
  std::string doubt;

  /// Throws input_error for what has no agreed meaning, and limit_error for constants out of range.
  time_rule(const petri_net& net, const net_features& features, bool heeds_time)
      : windows(net.transition_count()), stopwatches(net.transition_count()),
        inputs(net.transition_count()), invariants(net.place_count()),
        constants(net.transition_count()), horizons(net.transition_count()) {
    if (!heeds_time)
      return;
    const bool has_intervals = !features.intervals.empty() || !features.stopwatches.empty();
    const bool has_ages = !features.ages.empty() || !features.age_limits.empty();
    if (has_intervals)
      read_intervals(features, has_ages);
    else if (has_ages || ((features.timed || features.has_aging_tokens) && features.delays.empty()))
      read_ages(net, features);
    else if (!features.delays.empty() || !features.urgent.empty())
      read_delays(net, features);
    if (kind != clocks::ages)
      for (std::uint32_t t = 0; t < windows.size(); ++t)
        if (!windows[t].is_instant())
          compare_with(t, windows[t]);
    find_unit();
  }

  [[nodiscard]] bool is_timed() const noexcept { return kind != clocks::none; }

  /// Whether no stopwatch arc suspends the transition.
  [[nodiscard]] bool runs(const marking& tokens, std::uint32_t t) const {
    return std::ranges::all_of(stopwatches[t], [&](const auto& each) {
      return (tokens[each.first] >= each.second.weight) != each.second.inhibits;
    });
  }

private:
  static void refuse_if(bool is_so, const std::string& mixture) {
    if (is_so)
      throw input_error("no tool gives a meaning to " + mixture);
  }

  void read_intervals(const net_features& features, bool has_ages) {
    kind = clocks::intervals;
    refuse_if(has_ages || !features.delays.empty() || !features.levels.empty(),
              "intervals on transitions beside ages, random delays or levels of priority");
    for (const auto& [t, given] : features.intervals)
      windows[index(t)] = window_of(given);
    for (const transition_id t : features.urgent)
      refuse_if(!windows[index(t)].is_instant(), "urgency beside intervals on transitions");
    for (const auto& [link, watch] : features.stopwatches)
      stopwatches[index(link.transition)].emplace_back(index(link.place), watch);
    has_stopwatches = !features.stopwatches.empty();
  }

  void read_delays(const petri_net& net, const net_features& features) {
    kind = clocks::race;
    refuse_if(!features.priorities.empty(), "random delays beside priorities that are not numbers");
    const auto level = [&](transition_id t) {
      return features.levels.empty() ? 0 : features.levels[index(t)];
    };
    std::uint32_t top_timed_level = 0;
    std::ranges::fill(windows, window{.most = 0});
    for (const auto& [t, given] : features.delays) {
      const delay_range range = range_of(given);
      windows[index(t)] = range.delays;
      if (!range.is_exact && doubt.empty())
        doubt = fmt::format("the times that the delay {} of {} can take are not known",
                            quote(delay_text(given)), quote(net.id(t)));
      top_timed_level = std::max(top_timed_level, level(t));
    }
    // ProM lets its clock run out meanwhile, and then turns time back.
    for (const auto& [t, given] : features.delays)
      refuse_if(level(t) < top_timed_level && windows[index(t)].most > exact_time(0),
                "a bounded delay that a timed transition can hold back, as for " +
                    quote(net.id(t)));
  }

  void read_ages(const petri_net& net, const net_features& features) {
    kind = clocks::ages;
    refuse_if(!features.priorities.empty() || !features.levels.empty() ||
                  !features.resets.empty() || !features.tests.empty() ||
                  !features.partly_taken.empty() || !features.varying_arcs.empty(),
              "aging tokens beside priorities, read arcs, reset arcs or varying weights");
    if (!features.delays.empty())
      doubt = "random delays are left out where tokens have ages as well";
    constants.assign(net.place_count(), {});
    horizons.assign(net.place_count(), {});
    for (const auto& [p, given] : features.age_limits)
      compare_with(index(p), invariants[index(p)] = window_of(given));
    const auto ages_on = [&](place_id p, transition_id t) {
      return features.ages.contains({p, t}) ? window_of(features.ages.at({p, t})) : window();
    };
    for (const transport_arc& each : features.transports)
      inputs[index(each.through)].push_back(
          {index(each.from), index(each.to), each.weight,
           ages_on(each.from, each.through).ending_by(invariants[index(each.to)])});
    for (const transition_id t : transitions(net)) {
      for (const auto& [p, link] : links_of(net, t))
        add_plain_input(t, p, link, ages_on(p, t));
      for (const aged_arc& each : inputs[index(t)])
        compare_with(each.from, each.ages);
    }
    for (const transition_id t : features.delays.empty() ? features.urgent : transition_set()) {
      windows[index(t)].most = 0;
      for (const aged_arc& each : inputs[index(t)])
        refuse_if(!each.ages.is_any(),
                  "an urgent transition that needs certain ages, as " + quote(net.id(t)) + " does");
    }
    look_ahead(features.transports);
  }

  /// For the tokens that no transport arc takes.
  void add_plain_input(transition_id t, place_id p, const link_weights& link, const window& ages) {
    refuse_if(link.inhibitor != 0 && link.input == 0 && !ages.is_any(),
              "an interval on an inhibitor arc");
    wide_int left = link.input;
    wide_int fresh = link.output;
    for (const aged_arc& each : inputs[index(t)]) {
      left -= each.from == index(p) ? each.weight : 0;
      fresh -= each.to == index(p) ? each.weight : 0;
    }
    refuse_if(left < 0 || fresh < 0,
              "transport arcs that carry more than the transition takes or gives");
    if (left != 0)
      inputs[index(t)].push_back({index(p), std::nullopt, static_cast<token_count>(left), ages});
  }

  void compare_with(std::uint32_t owner, const window& values) {
    if (values.has_start()) {
      constants[owner].push_back(values.least);
      horizons[owner].lower = std::max(horizons[owner].lower, std::optional(values.least));
    }
    if (values.most) {
      constants[owner].push_back(*values.most);
      horizons[owner].upper = std::max(horizons[owner].upper, values.most);
    }
  }

  /// An age also matters where transport arcs can bring its token.
  void look_ahead(const std::vector<transport_arc>& transports) {
    std::vector<std::vector<std::uint32_t>> sources(horizons.size());
    std::vector<std::uint32_t> open;
    for (const transport_arc& each : transports) {
      sources[index(each.to)].push_back(index(each.from));
      open.push_back(index(each.to));
    }
    while (!open.empty()) {
      const std::uint32_t to = open.back();
      open.pop_back();
      for (const std::uint32_t from : sources[to]) {
        const horizon wider{std::max(horizons[from].lower, horizons[to].lower),
                            std::max(horizons[from].upper, horizons[to].upper)};
        if (std::exchange(horizons[from], wider) != wider)
          open.push_back(from);
      }
    }
  }

  void find_unit() {
    constexpr wide_int most_units = wide_int{1} << 50U;
    wide_int divisor = 0;
    wide_int greatest = 0;
    for (const std::vector<exact_time>& own : constants)
      for (const exact_time each : own) {
        greatest = std::max(greatest, each.ticks());
        for (wide_int rest = each.ticks(); rest != 0;)
          divisor = std::exchange(rest, divisor % rest);
      }
    unit = divisor == 0 ? exact_time(1) : exact_time::from_ticks(divisor);
    if (greatest / unit.ticks() > most_units)
      throw limit_error("the greatest time is more than 2^50 times the unit that divides them all");
  }
};

} // namespace pnslice::detail

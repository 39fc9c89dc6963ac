// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/reason.hpp>
#include <pnslice/core/lookup.hpp>
#include <pnslice/linear/detail/certificate.hpp>
#include <pnslice/logic/condition.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The places that keep the transition from firing.
[[nodiscard]] inline std::vector<place_id> blockers_of(const petri_net& net, const marking& tokens,
                                                       transition_id t) {
  std::vector<place_id> found;
  net.for_each_input(t, [&](place_id p, token_count weight) {
    if (tokens[index(p)] < weight)
      found.push_back(p);
  });
  net.for_each_inhibitor(t, [&](place_id p, token_count weight) {
    if (tokens[index(p)] >= weight)
      found.push_back(p);
  });
  return found;
}

/// Few places that between them block every transition of a dead marking.
[[nodiscard]] inline place_set blockers_in(const petri_net& net, const marking& tokens) {
  std::vector<std::size_t> blocked(net.place_count());
  for (const transition_id t : transitions(net))
    for (const place_id p : blockers_of(net, tokens, t))
      ++blocked[index(p)];
  place_set chosen;
  for (const transition_id t : transitions(net))
    if (const std::vector<place_id> own = blockers_of(net, tokens, t);
        !own.empty() && std::ranges::none_of(own, [&](place_id p) { return chosen.contains(p); }))
      chosen.insert(std::ranges::max(own, {}, [&](place_id p) { return blocked[index(p)]; }));
  return chosen;
}

/// Puts facts and runs into the net's own words.
class reason_wording {
public:
  static constexpr std::string_view rules_itself_out =
      "the condition rules that out by itself, whatever the net does";

  reason_wording(const petri_net& net, std::function<std::string(node_id)> name_of)
      : net_(net), name_of_(name_of ? std::move(name_of) : node_speller(net)) {}

  [[nodiscard]] std::string name(node_id node) const { return name_of_(node); }

  [[nodiscard]] std::string sum(std::span<const term> terms) const {
    std::string text;
    for (const term& each : terms) {
      if (!text.empty() || each.factor < 0)
        text += text.empty() ? "-" : (each.factor < 0 ? " - " : " + ");
      if (each.factor != 1 && each.factor != -1)
        text += fmt::format("{}*", std::abs(each.factor));
      text += name(each.place);
    }
    return text.empty() ? "0" : text;
  }

  /// `start` is the net from whose initial marking on it holds.
  [[nodiscard]] reason stated(const net_fact& fact, const petri_net& start,
                              std::string_view when) const {
    reason made;
    std::string names;
    for (const term& each : fact.terms) {
      made.nodes.emplace_back(each.place);
      names += (names.empty() ? "{" : ", ") + name(each.place);
    }
    const wide_int tokens = initial_value(start, fact.terms);
    if (fact.kind == net_fact::sort::trap)
      made.text = names + "} is a marked trap: whatever takes a token from it puts one back";
    else if (fact.kind != net_fact::sort::siphon)
      made.text = fmt::format("{} {} {} in every marking", sum(fact.terms),
                              fact.kind == net_fact::sort::constant_sum ? "=" : "<=", tokens);
    else if (tokens == 0)
      made.text = names + "} is an empty siphon: whatever adds a token to it needs one from it";
    else
      made.text = names + "} never gains a token: whatever adds one needs more than is there";
    made.text.insert(0, when);
    return made;
  }

  /// Such as "after t1,t2".
  [[nodiscard]] std::string after(std::span<const transition_id> run) const {
    return run.empty() ? "at the start" : "after " + steps(run);
  }

  [[nodiscard]] std::string steps(std::span<const transition_id> run) const {
    if (run.size() > most_listed)
      return fmt::format("a run of {} steps", run.size());
    std::string text;
    for (const transition_id t : run)
      text += (text.empty() ? "" : ",") + name(t);
    return text;
  }

  /// Where a run ends, as far as the goal looks at it.
  [[nodiscard]] reason reached(const firing_sequence& run, const marking& tokens,
                               const formula& goal) const {
    reason made{after(run)};
    std::vector<place_id> shown;
    for (const place_id p : support(net_, goal))
      shown.push_back(p);
    std::ranges::stable_sort(shown, std::greater{}, [&](place_id p) {
      return shown.size() > most_listed ? tokens[index(p)] : 0;
    });
    for (const place_id p : std::span(shown).first(std::min(shown.size(), most_listed))) {
      made.text += fmt::format(", {} = {}", name(p), tokens[index(p)]);
      made.nodes.emplace_back(p);
    }
    if (shown.size() > most_listed)
      made.text += ", and so on";
    if (mentions(goal, formula::op::deadlock))
      made.text += holds_in(net_, tokens, formula::deadlock()) ? ", no transition is enabled"
                                                               : ", a transition is enabled";
    return made;
  }

  [[nodiscard]] reason always_enabled(const transition_set& some) const {
    return {(some.size() == 1 ? "" : "one of ") + listed(some) + " is always enabled",
            {some.begin(), some.end()}};
  }

  /// Who waits for what in a dead marking.
  [[nodiscard]] std::vector<reason> stuck(const marking& tokens) const {
    std::vector<reason> all;
    std::size_t waiting = 0;
    std::vector<place_id> awaited;
    for (const transition_id t : transitions(net_)) {
      std::vector<place_id> held;
      net_.for_each_input(t, [&](place_id p, token_count /*weight*/) {
        if (tokens[index(p)] != 0)
          held.push_back(p);
      });
      const std::vector<place_id> blockers = blockers_of(net_, tokens, t);
      const auto is_full = [&](place_id p) { return tokens[index(p)] != 0; };
      if (held.empty() && !std::ranges::all_of(blockers, is_full))
        continue;
      awaited.insert(awaited.end(), blockers.begin(), blockers.end());
      if (++waiting > most_listed)
        continue;
      all.push_back({name(t) + (held.empty() ? "" : " has tokens on " + listed(held) + ", and") +
                         " waits for " + listed(blockers),
                     {blockers.begin(), blockers.end()}});
      all.back().nodes.emplace_back(t);
    }
    if (waiting > most_listed)
      all.push_back({fmt::format("{} more transitions wait in this way", waiting - most_listed)});
    if (const place_set siphon = empty_siphon(tokens, awaited); !siphon.empty())
      all.push_back(
          {'{' + listed(siphon) +
               "} is a siphon that has run empty: whatever adds a token to it needs one from it",
           {siphon.begin(), siphon.end()}});
    else if (const place_set blockers = blockers_in(net_, tokens);
             !blockers.empty() && waiting < net_.transition_count())
      all.push_back({std::string("every transition is blocked by ") +
                         (blockers.size() == 1 ? "" : "one of ") + listed(blockers),
                     {blockers.begin(), blockers.end()}});
    return all;
  }

private:
  static constexpr std::size_t most_listed = 24;

  template <std::ranges::sized_range Nodes>
  [[nodiscard]] std::string listed(const Nodes& nodes) const {
    std::string text;
    std::size_t count = 0;
    for (const auto node : nodes) {
      if (++count > most_listed)
        return fmt::format("{} and {} more", text, nodes.size() - most_listed);
      text += (text.empty() ? "" : ", ") + name(node);
    }
    return text;
  }

  /// One that holds these places; empty if there is none.
  [[nodiscard]] place_set empty_siphon(const marking& tokens, std::vector<place_id> open) const {
    place_set members(open);
    open.assign(members.begin(), members.end());
    bool is_siphon = std::ranges::all_of(open, [&](place_id p) { return tokens[index(p)] == 0; });
    while (is_siphon && !open.empty()) {
      const place_id next = open.back();
      open.pop_back();
      net_.for_each_producer(next, [&](transition_id t, token_count /*weight*/) {
        std::optional<place_id> empty;
        net_.for_each_input(t, [&](place_id p, token_count /*weight*/) {
          if (tokens[index(p)] == 0 && (!empty || members.contains(p)))
            empty = p;
        });
        is_siphon = is_siphon && empty;
        if (empty && !members.contains(*empty)) {
          members.insert(*empty);
          open.push_back(*empty);
        }
      });
    }
    return is_siphon ? members : place_set();
  }

  const petri_net& net_;
  std::function<std::string(node_id)> name_of_;
};

} // namespace pnslice::detail

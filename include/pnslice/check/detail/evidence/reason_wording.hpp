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
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Puts facts and runs into the net's own words.
class reason_wording {
public:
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

private:
  static constexpr std::size_t most_listed = 24;

  const petri_net& net_;
  std::function<std::string(node_id)> name_of_;
};

} // namespace pnslice::detail

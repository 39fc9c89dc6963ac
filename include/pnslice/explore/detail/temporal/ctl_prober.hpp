// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/temporal/ctl_run.hpp>
#include <pnslice/explore/detail/walk/step_chooser.hpp>
#include <pnslice/logic/detail/rewrite.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Evaluates CTL on a growing part of the graph. Each round finds the markings on which an open
/// answer still waits, and probes from some of them: by a walk, which can show a path or a cycle,
/// or by exploring all that is near, which settles any formula close to a deadlock. So, unlike a
/// depth first search, it never loses itself in one endless branch.
class ctl_prober {
public:
  /// Requires a CTL formula over places.
  ctl_prober(const compact_net& net, const formula& f, std::uint64_t seed, budget& meter)
      : meter_(meter), form_(f), graph_(net, meter), truths_(net, form_, graph_, meter),
        random_(seed), chooser_(random_, meter), aims_(form_.nodes().size()) {
    for (std::uint32_t n = 0; n <= form_.root(); ++n)
      for (const formula& aim : aims_for(form_[n]))
        if (!constant_value(aim))
          aims_[n].emplace_back(net, aim);
  }

  /// Goes on for about this much work. The `guides` are added to the graph, and may grow in number
  /// between calls.
  [[nodiscard]] std::optional<bool> run(std::uint64_t work, std::span<const pnslice::run> guides) {
    for (credit_ += static_cast<std::int64_t>(work); credit_ > 0;) {
      const std::uint64_t start = meter_.work();
      if (guides_added_ < guides.size()) {
        add(guides[guides_added_++]);
      } else if (probing_left_ > 0) {
        probe();
        probing_left_ -= static_cast<std::int64_t>(meter_.work() - start);
      } else {
        truths_.update();
        if (const truth value = truths_(form_.root(), 0); value != truth::open)
          return value == truth::yes;
        find_needs();
        probing_left_ = static_cast<std::int64_t>(probing_per_update * (meter_.work() - start));
      }
      credit_ -= static_cast<std::int64_t>(meter_.work() - start);
    }
    return std::nullopt;
  }

  /// Requires that the formula is decided.
  [[nodiscard]] std::optional<pnslice::run> witness() {
    return ctl_run(form_, truths_).recorded(graph_.states());
  }

private:
  using sort = ctl_form::sort;
  static constexpr std::uint64_t probing_per_update = 3;

  /// A node, and the markings in which it waits for more edges, the nearest first.
  struct need {
    std::uint32_t node;
    std::vector<std::uint32_t> states;
  };

  [[nodiscard]] std::vector<formula> aims_for(const ctl_form::node& here) const {
    if (here.kind == sort::condition)
      return {here.meaning, !here.meaning};
    if (here.kind <= sort::exists_next)
      return {};
    std::vector<formula> aims;
    for (const bracket_side side : {bracket_side::necessary, bracket_side::sufficient}) {
      const formula goal = bracket(form_[here.parts[1]].meaning, side);
      aims.push_back(here.kind == sort::exists_until ? goal : negation_of(goal));
    }
    return aims;
  }

  void find_needs() {
    needs_.clear();
    std::vector<std::vector<std::uint32_t>> asked(form_.nodes().size());
    asked.back() = {0};
    for (std::uint32_t n = form_.root() + 1; n-- > 0;) {
      const ctl_form::node& here = form_[n];
      std::vector<bool> seen(graph_.size());
      need waiting{n, {}};
      for (std::size_t at = 0; at < asked[n].size(); ++at) {
        const std::uint32_t state = asked[n][at];
        if (seen[state] || truths_(n, state) != truth::open)
          continue;
        seen[state] = true;
        const auto next = truths_.successors()[state];
        meter_.spend(next.size() + 4);
        if (here.kind != sort::exists_next)
          for (const std::uint32_t part : here.parts)
            if (truths_(part, state) == truth::open)
              asked[part].push_back(state);
        if (here.kind < sort::exists_next ||
            (here.kind != sort::exists_next && truths_(here.parts[0], state) == truth::no))
          continue;
        std::vector<std::uint32_t>& later =
            asked[here.kind == sort::exists_next ? here.parts[0] : n];
        later.insert(later.end(), next.begin(), next.end());
        if (!graph_.is_complete(state))
          waiting.states.push_back(state);
      }
      asked[n] = {};
      if (!waiting.states.empty())
        needs_.push_back(std::move(waiting));
    }
  }

  std::uint32_t pick(const std::vector<std::uint32_t>& states) {
    if (random_.one_in(3))
      return states[random_.length(states.size()) - 1];
    // Few enabled transitions hint at a small future.
    std::uint32_t best = states[random_.below(states.size())];
    for (std::uint64_t rivals = random_.length(64) - 1; rivals != 0; --rivals)
      if (const std::uint32_t rival = states[random_.below(states.size())];
          truths_.enabled_count(rival) < truths_.enabled_count(best))
        best = rival;
    return best;
  }

  void probe() {
    const need& next = needs_[random_.below(needs_.size())];
    const std::uint32_t state = pick(next.states);
    const std::uint64_t steps = random_.length(static_cast<std::uint64_t>(probing_left_) / 128 + 8);
    meter_.spend(64);
    if (form_[next.node].kind == sort::exists_next)
      explore(next.node, state, 1);
    else if (random_.one_in(3))
      explore(next.node, state, steps);
    else
      walk(next.node, state, steps);
  }

  /// Whether the until's value in the marking may depend on what comes later.
  [[nodiscard]] bool looks_past(std::uint32_t n, std::uint32_t state) const {
    return truths_(n, state) == truth::open && truths_(form_[n].parts[0], state) != truth::no &&
           truths_(form_[n].parts.back(), state) != truth::yes;
  }

  /// Adds about this many edges, but all of the first marking's.
  void explore(std::uint32_t n, std::uint32_t from, std::uint64_t edges) {
    const bool is_depth_first = random_.one_in(2);
    const std::size_t enough = graph_.edge_count() + edges;
    std::vector<std::uint32_t> open{from};
    for (std::size_t at = 0; at < open.size() && graph_.edge_count() < enough; ++at) {
      if (is_depth_first)
        std::swap(open[at], open.back());
      const std::uint32_t state = open[at];
      if (graph_.is_complete(state) || (at != 0 && !looks_past(n, state)))
        continue;
      graph_.states().go_to(state);
      const auto targets = graph_.extend(state, graph_.states().here().enabled());
      open.insert(open.end(), targets.begin(), targets.end());
      truths_.look_at_new_markings();
    }
  }

  const predicate* any_aim(std::uint32_t n) {
    const std::vector<predicate>& aims =
        aims_[random_.one_in(2) ? n : form_[n].first + random_.below(n - form_[n].first)];
    return aims.empty() || random_.one_in(4) ? nullptr : &aims[random_.below(aims.size())];
  }

  std::uint32_t take(std::uint32_t state, std::uint32_t t) {
    const std::uint32_t next = graph_.extend(state, {&t, 1})[0];
    truths_.look_at_new_markings();
    return next;
  }

  void walk(std::uint32_t n, std::uint32_t state, std::uint64_t steps) {
    constexpr std::size_t most_old_markings = 64;
    chooser_.adopt_any(any_aim(n));
    std::vector<std::uint32_t> path;
    std::optional<std::uint32_t> t;
    for (std::size_t old = 0; path.size() < steps && old < most_old_markings;) {
      graph_.states().go_to(state);
      cursor& here = graph_.states().here();
      if (here.enabled().empty()) { // The markings just before have little left to do.
        explore(n, path[path.size() - random_.length(path.size())],
                random_.length(4 * path.size()));
        return;
      }
      if (!t || !chooser_.repeats(here, *t))
        t = chooser_.choose(here, here.enabled());
      path.push_back(state);
      const std::uint32_t known = graph_.size();
      const std::uint32_t next = take(state, *t);
      old = next < known ? old + 1 : 0;
      if (looks_past(n, next))
        state = next;
      else if (random_.one_in(4)) // Another step may get round it.
        return;
    }
  }

  void add(const pnslice::run& guide) {
    std::uint32_t state = 0;
    for (const transition_id t : guide.transitions) {
      graph_.states().go_to(state);
      state = take(state, index(t));
    }
  }

  budget& meter_;
  ctl_form form_;
  partial_graph graph_;
  partial_truths truths_;
  random_source random_;
  step_chooser chooser_;
  /// By node: conditions that a walk may head for.
  std::vector<std::vector<predicate>> aims_;
  std::vector<need> needs_;
  std::size_t guides_added_ = 0;
  std::int64_t probing_left_ = 0;
  /// An update cannot pause, so it may leave a debt.
  std::int64_t credit_ = 0;
};

} // namespace pnslice::detail

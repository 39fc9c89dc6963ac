// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/run.hpp>
#include <pnslice/explore/detail/temporal/partial_truths.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Follows a decided CTL formula for as long as one path can show why.
class ctl_run {
public:
  ctl_run(const ctl_form& form, const partial_truths& truths) : form_(form), truths_(truths) {
    for (std::optional n = form.root(); n;)
      n = follow(*n);
  }

  /// Nothing if already the outermost operators speak of several paths.
  [[nodiscard]] std::optional<pnslice::run> recorded(navigator& states) const {
    return is_shown_ ? std::optional(pnslice::run{steps_along(states, path_), {}, cycle_start_})
                     : std::nullopt;
  }

private:
  using sort = ctl_form::sort;
  using next_node = std::optional<std::uint32_t>;

  next_node follow(std::uint32_t n) {
    const ctl_form::node& here = form_[n];
    const bool holds = truths_.of_operator(n, path_.back()) == truth::yes;
    if (here.kind == sort::condition)
      return std::nullopt;
    if (here.kind <= sort::any)
      return holds == (here.kind == sort::any) ? any_that_decides(here, holds)
                                               : only_temporal(here);
    if (holds == (here.kind == sort::for_all_until))
      return std::nullopt;
    is_shown_ = true;
    if (!holds)
      return avoid_goal(n);
    const auto is_goal = [&](std::uint32_t state) {
      return truths_(here.parts.back(), state) == truth::yes;
    };
    if (here.kind == sort::exists_next)
      path_.push_back(*std::ranges::find_if(truths_.successors()[path_.back()], is_goal));
    else if (!is_goal(path_.back()))
      go_within(n, is_goal);
    return here.parts.back();
  }

  [[nodiscard]] next_node any_that_decides(const ctl_form::node& here, bool holds) const {
    next_node found;
    for (const std::uint32_t part : here.parts)
      if (truths_(part, path_.back()) == (holds ? truth::yes : truth::no) &&
          (!found ||
           (form_[*found].kind != sort::condition && has_witness(form_[part].meaning, holds))))
        found = part;
    return found;
  }

  [[nodiscard]] next_node only_temporal(const ctl_form::node& here) const {
    const auto is_temporal = [&](std::uint32_t part) {
      return form_[part].kind != sort::condition;
    };
    return std::ranges::count_if(here.parts, is_temporal) == 1
               ? next_node(*std::ranges::find_if(here.parts, is_temporal))
               : std::nullopt;
  }

  /// For a false A(a U b): on to a deadlock, to a marking without `a`, or round a cycle.
  next_node avoid_goal(std::uint32_t n) {
    const auto lacks_first = [&](std::uint32_t state) {
      return truths_(form_[n].parts[0], state) == truth::no;
    };
    const auto ends = [&](std::uint32_t state) {
      return lacks_first(state) || truths_.enabled_count(state) == 0;
    };
    if (ends(path_.back()) || go_within(n, ends)) {
      if (lacks_first(path_.back()))
        return only_temporal(form_[n]);
      cycle_start_ = path_.size() - 1;
      return std::nullopt;
    }
    // Some marking on the way must repeat. The shortest cycle through that one is then sought.
    const std::size_t start = path_.size();
    std::vector<bool> seen(truths_.successors().rows());
    std::uint32_t state = path_.back();
    for (; !seen[state]; state = *std::ranges::find(
                             truths_.successors()[state], truth::no,
                             [&](std::uint32_t next) { return truths_.of_operator(n, next); }))
      seen[state] = true;
    const auto is_repeated = [&](std::uint32_t other) { return other == state; };
    if (path_[start - 1] != state)
      go_within(n, is_repeated);
    cycle_start_ = path_.size() - 1;
    go_within(n, is_repeated);
    return std::nullopt;
  }

  /// Takes a shortest way of one step or more to an end, on which the node keeps its value.
  bool go_within(std::uint32_t n, std::predicate<std::uint32_t> auto is_end) {
    const truth value = truths_.of_operator(n, path_.back());
    std::vector<std::pair<std::uint32_t, std::size_t>> queue{{path_.back(), 0}};
    std::vector<bool> seen(truths_.successors().rows());
    for (std::size_t at = 0; at < queue.size(); ++at)
      for (const std::uint32_t next : truths_.successors()[queue[at].first]) {
        if (seen[next] || truths_.of_operator(n, next) != value)
          continue;
        seen[next] = true;
        queue.emplace_back(next, at);
        if (!is_end(next))
          continue;
        const auto old_size = std::ssize(path_);
        for (std::size_t back = queue.size() - 1; back != 0; back = queue[back].second)
          path_.push_back(queue[back].first);
        std::reverse(path_.begin() + old_size, path_.end());
        return true;
      }
    return false;
  }

  const ctl_form& form_;
  const partial_truths& truths_;
  std::vector<std::uint32_t> path_{0};
  std::optional<std::size_t> cycle_start_;
  bool is_shown_ = false;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

// Searches over zones. Each goes on for about so much work, and says whether it has ended.
#include <pnslice/core/run.hpp>
#include <pnslice/explore/detail/store/navigator.hpp>
#include <pnslice/firing/detail/goal_hope.hpp>
#include <pnslice/timed/detail/zone_graph.hpp>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory_resource>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Looks for a goal breadth first; or, in a graph that watches the earliest time, for the soonest.
class zone_goal_search {
public:
  zone_goal_search(zone_graph& graph, formula goal, bool wants_soonest, budget& meter)
      : graph_(graph), goal_(std::move(goal)), hope_(hope_for(goal_, graph.stepper().rule())),
        wants_soonest_(wants_soonest), meter_(meter), tree_(meter),
        open_(std::less<>(), std::pmr::vector<entry>(1, {at_most_zero, ~0U}, meter.memory())) {}

  bool run(std::uint64_t work) {
    for (const std::uint64_t end = meter_.work() + work; !has_ended() && meter_.work() < end;) {
      const std::uint32_t state = ~open_.top().second;
      open_.pop();
      if (graph_.is_replaced(state))
        continue;
      graph_.go_to(state);
      if (!holds_in(graph_.stepper().rule().net(), graph_.tokens(), hope_))
        continue;
      for (const zone& part : graph_.stepper().parts_where(graph_.current(), goal_))
        if (const time_bound start = wants_soonest_ ? part(0, part.clock_count()) : at_most_zero;
            !best_ || start > best_->first)
          best_ = {start, state};
      if (best_ && best_->first == at_most_zero)
        break;
      std::uint32_t fresh = graph_.size();
      tree_.extend(state, graph_.steps(), graph_.targets());
      for (; fresh < graph_.size(); ++fresh)
        if (!graph_.is_replaced(fresh))
          open_.emplace(wants_soonest_ ? graph_.earliest_in(fresh) : at_most_zero, ~fresh);
    }
    return has_ended();
  }

  [[nodiscard]] std::optional<firing_sequence> found() const {
    return best_ ? std::optional(tree_.path_to(best_->second)) : std::nullopt;
  }
  /// The bound on the negative of its time.
  [[nodiscard]] time_bound soonest() const { return best_.value().first; }

private:
  /// In the queue, the state's number is inverted: of equally early ones, the oldest comes first.
  using entry = std::pair<time_bound, std::uint32_t>;

  [[nodiscard]] bool has_ended() const {
    return open_.empty() || (best_ && best_->first >= open_.top().first);
  }

  zone_graph& graph_;
  formula goal_;
  formula hope_;
  bool wants_soonest_;
  budget& meter_;
  search_tree tree_;
  std::priority_queue<entry, std::pmr::vector<entry>, std::less<>> open_;
  std::optional<entry> best_;
};

/// Looks depth first for a maximal run on which a condition always holds. The graph must merge only
/// equivalent zones, and keep deadlocks. The condition has no FIREABLE.
class staying_search {
public:
  /// If it `may_idle`, a run can also end by waiting for ever.
  staying_search(zone_graph& graph, formula condition, bool may_idle, budget& meter)
      : graph_(graph), condition_(std::move(condition)), may_idle_(may_idle), meter_(meter),
        marks_(meter.memory()), path_(meter.memory()), edges_(meter.memory()) {
    enter(0, 0);
  }

  bool run(std::uint64_t work) {
    for (const std::uint64_t end = meter_.work() + work; !has_ended() && meter_.work() < end;) {
      meter_.spend(4);
      if (edges_.size() == path_.back().first_edge) {
        marks_[path_.back().state] = mark::done;
        path_.pop_back();
        continue;
      }
      const auto [t, state] = edges_.back();
      edges_.pop_back();
      enter(state, t);
    }
    return has_ended();
  }

  [[nodiscard]] const std::optional<pnslice::run>& found() const noexcept { return found_; }
  /// For a run without steps in its cycle: whether it must end in a deadlock, and not by waiting.
  [[nodiscard]] bool ends_dead() const noexcept { return ends_dead_; }

private:
  enum class mark : std::uint8_t { unseen, on_path, done };

  struct frame {
    std::uint32_t state;
    std::uint32_t entered_by;
    std::size_t first_edge;
  };

  [[nodiscard]] bool has_ended() const { return found_ || path_.empty(); }

  [[nodiscard]] bool holds_if(bool is_dead) const {
    meter_.spend(condition_.size());
    return holds_by(graph_.stepper().rule().net(), graph_.tokens(), condition_,
                    [&](const formula& /*deadlock*/) { return is_dead; });
  }

  void enter(std::uint32_t state, std::uint32_t t) {
    marks_.resize(graph_.size());
    if (marks_[state] == mark::done)
      return;
    path_.push_back({state, t, edges_.size()});
    if (marks_[state] == mark::on_path)
      return end_at(
          static_cast<std::size_t>(std::ranges::find(path_, state, &frame::state) - path_.begin()));
    marks_[state] = mark::on_path;
    graph_.go_to(state);
    const zone_stepper& stepper = graph_.stepper();
    const bool holds_alive = holds_if(false);
    const bool holds_dead = holds_if(true);
    if (holds_alive && may_idle_ && stepper.can_idle(graph_.current(), !holds_dead))
      return end_at(path_.size() - 1);
    if (holds_dead && !stepper.parts_where(graph_.current(), formula::deadlock()).empty()) {
      if (!holds_alive && !stepper.parts_where(graph_.current(), !formula::deadlock()).empty())
        throw input_error(
            "a condition that turns true with a deadlock must not be false before it");
      ends_dead_ = true;
      return end_at(path_.size() - 1);
    }
    for (std::size_t i = holds_alive ? graph_.steps().size() : 0; i-- != 0;)
      edges_.emplace_back(graph_.steps()[i], graph_.targets()[i]);
  }

  void end_at(std::size_t cycle_start) {
    found_.emplace().cycle_start = cycle_start;
    for (std::size_t i = 1; i < path_.size(); ++i)
      found_->transitions.push_back(transition_id{path_[i].entered_by});
  }

  zone_graph& graph_;
  formula condition_;
  bool may_idle_;
  budget& meter_;
  std::pmr::vector<mark> marks_;
  std::pmr::deque<frame> path_;
  /// Those of the path's states that are not followed yet.
  std::pmr::deque<std::pair<std::uint32_t, std::uint32_t>> edges_;
  std::optional<pnslice::run> found_;
  bool ends_dead_ = false;
};

/// Finds the latest time at which a goal is first met, in a graph that watches it. Every run must
/// meet the goal, and all values of a zone must agree on it.
class latest_search {
public:
  latest_search(zone_graph& graph, formula goal, budget& meter)
      : graph_(graph), goal_(std::move(goal)), meter_(meter) {}

  bool run(std::uint64_t work) {
    for (const std::uint64_t end = meter_.work() + work;
         next_ < graph_.size() && meter_.work() < end; ++next_) {
      if (graph_.is_replaced(next_))
        continue;
      graph_.go_to(next_);
      if (!graph_.stepper().parts_where(graph_.current(), goal_).empty())
        continue;
      for (const time_bound each : graph_.latest_times())
        latest_ = std::max(latest_, each);
    }
    return next_ == graph_.size();
  }

  /// Each step before the goal is followed by one that meets it, so the last step of all does.
  [[nodiscard]] time_bound latest() const noexcept { return latest_; }

private:
  zone_graph& graph_;
  formula goal_;
  budget& meter_;
  std::uint32_t next_ = 0;
  time_bound latest_ = at_most_zero;
};

} // namespace pnslice::detail

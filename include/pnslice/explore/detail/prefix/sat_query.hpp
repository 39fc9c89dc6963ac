// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/prefix/occurrence_net.hpp>
#include <pnslice/explore/detail/prefix/sat_solver.hpp>
#include <pnslice/logic/analysis.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail::unfolded {

/// Asks a SAT solver for a configuration of a complete prefix whose marking is a goal. Cycles among
/// readers and takers are rare, so each is forbidden only once a solution has it.
class sat_query {
public:
  sat_query(const occurrence_net& prefix, const formula& goal, std::unique_ptr<sat_solver> solver,
            budget& meter)
      : prefix_(prefix), solver_(std::move(solver)), meter_(meter),
        variables_(static_cast<int>(prefix.events.size()) + truth) {
    add({truth});
    for (std::uint32_t e = 0; e < prefix.events.size(); ++e) {
      if (prefix.events[e].is_cutoff)
        add({-fires(e)});
      for (const std::uint32_t c : prefix.events[e].guards)
        add({-fires(e), fires(prefix.conditions[c].producer)});
    }
    std::vector<std::vector<int>> tokens(prefix.net.place_count());
    for (const occurrence_net::condition& each : prefix.conditions)
      tokens[each.place].push_back(all_of({fires(each.producer), -is_taken(each)}));
    for (std::vector<int>& each : tokens)
      is_marked_.push_back(any_of(std::move(each)));
    add({encoded(goal)});
  }

  /// Whether it has ended.
  [[nodiscard]] bool run(std::uint64_t work) {
    constexpr std::uint64_t work_per_conflict = 2000;
    const std::uint64_t conflicts =
        std::clamp<std::uint64_t>(work / work_per_conflict, 100, 1'000'000);
    const std::optional<bool> is_met = solver_->solve(static_cast<int>(conflicts), meter_);
    meter_.spend(is_met ? 0 : work);
    if (is_met != true)
      return is_met.has_value();
    const auto is_chosen = [&](std::uint32_t e) { return solver_->is_true(fires(e)); };
    std::vector<std::uint32_t> chosen;
    for (std::uint32_t e = 0; e < prefix_.events.size(); ++e)
      if (is_chosen(e))
        chosen.push_back(e);
    const auto order = prefix_.ordered(chosen, is_chosen, meter_);
    if (!order.is_cycle) {
      witness_ = prefix_.run_of(order.events);
      return true;
    }
    std::vector<int> clause;
    for (const std::uint32_t e : order.events)
      clause.push_back(-fires(e));
    add(clause);
    return false;
  }

  [[nodiscard]] const std::optional<firing_sequence>& witness() const noexcept { return witness_; }

private:
  static constexpr int truth = 1;

  static int fires(std::uint32_t e) noexcept {
    return e == none ? truth : static_cast<int>(e) + truth + 1;
  }

  void add(const std::vector<int>& clause) {
    constexpr std::size_t bytes_per_literal = 64; // The solver's memory cannot be metered.
    meter_.spend(16 * clause.size());
    meter_.require_memory(bytes_ += bytes_per_literal * clause.size());
    solver_->add(clause);
  }

  int all_of(std::vector<int> parts) {
    if (std::ranges::count(parts, -truth) != 0)
      return -truth;
    if (std::erase(parts, truth); parts.size() < 2)
      return parts.empty() ? truth : parts[0];
    const int all = ++variables_;
    for (int& part : parts)
      add({-all, std::exchange(part, -part)});
    parts.push_back(all);
    add(parts);
    return all;
  }

  int any_of(std::vector<int> parts) {
    for (int& part : parts)
      part = -part;
    return -all_of(std::move(parts));
  }

  /// Also says that no two take it.
  int is_taken(const occurrence_net::condition& token) {
    int so_far = -truth;
    for (const std::uint32_t e : token.takers)
      if (!prefix_.events[e].is_cutoff) {
        add({-so_far, -fires(e)});
        so_far = any_of({so_far, fires(e)});
      }
    return so_far;
  }

  int encoded(const formula& f) {
    using enum formula::op;
    std::vector<int> parts;
    for (const formula& each : f.operands())
      parts.push_back(encoded(each));
    switch (f.kind()) {
    case negation:
      return -parts[0];
    case falsity:
    case disjunction:
      return any_of(std::move(parts));
    case compare:
      return compared(f);
    case deadlock:
      return is_dead();
    default:
      return all_of(std::move(parts));
    }
  }

  int is_dead() {
    std::vector<int> disabled;
    for (const contextual_net::rule& rule : prefix_.net.rules) {
      std::vector<int> guards;
      for (std::size_t i = 0; i < rule.guard_count(); ++i)
        guards.push_back(is_marked_[rule.guard(i)]);
      disabled.push_back(-all_of(std::move(guards)));
    }
    return all_of(std::move(disabled));
  }

  /// Goes through the terms with a variable for each partial sum that can still go either way.
  int compared(const formula& f) {
    wide_int least_rest = 0;
    wide_int most_rest = 0;
    for (const term& each : f.terms())
      (each.factor < 0 ? least_rest : most_rest) += each.factor;
    std::vector<int> holds;
    std::map<wide_int, std::vector<int>> sums{{0, {truth}}};
    for (const term& each : f.terms()) {
      std::map<wide_int, std::vector<int>> next;
      for (auto& [sum, ways] : sums) {
        const int is_sum = any_of(std::move(ways));
        if (sum + least_rest <= f.constant() && sum + most_rest >= f.constant()) {
          next[sum].push_back(all_of({is_sum, -is_marked_[index(each.place)]}));
          next[sum + each.factor].push_back(all_of({is_sum, is_marked_[index(each.place)]}));
        } else if (holds_between(sum + least_rest, f.how(), f.constant())) {
          holds.push_back(is_sum);
        }
      }
      (each.factor < 0 ? least_rest : most_rest) -= each.factor;
      sums = std::move(next);
    }
    for (auto& [sum, ways] : sums)
      if (holds_between(sum, f.how(), f.constant()))
        holds.push_back(any_of(std::move(ways)));
    return any_of(std::move(holds));
  }

  const occurrence_net& prefix_;
  std::unique_ptr<sat_solver> solver_;
  budget& meter_;
  int variables_;
  std::size_t bytes_ = 0;
  std::vector<int> is_marked_;
  std::optional<firing_sequence> witness_;
};

} // namespace pnslice::detail::unfolded

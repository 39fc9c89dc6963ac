// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/run.hpp>
#include <pnslice/logic/analysis.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// Truth values, and those of a state formula in each marking of a run.
template <class Table>
concept truth_table = requires(Table& table, const typename Table::truth& a, const formula& f) {
  { table.row(f) } -> std::same_as<std::vector<typename Table::truth>>;
  { table.constant(true) } -> std::same_as<typename Table::truth>;
  { table.both(a, a) } -> std::same_as<typename Table::truth>;
  { table.either(a, a) } -> std::same_as<typename Table::truth>;
};

struct plain_truths {
  using truth = bool;
  [[nodiscard]] static bool constant(bool value) { return value; }
  [[nodiscard]] static bool both(bool a, bool b) { return a && b; }
  [[nodiscard]] static bool either(bool a, bool b) { return a || b; }
};

/// Whether one run gives a formula of CTL or LTL its value, whatever else the net can do. The run
/// must fire, and its cycle must be able to repeat, or be empty in a deadlock.
template <truth_table Table>
class run_logic {
public:
  using truth = typename Table::truth;

  run_logic(Table& table, const run& steps)
      : table_(table), count_(steps.transitions.size()), cycle_start_(steps.cycle_start) {}

  [[nodiscard]] truth shows(const formula& f, bool value) && {
    const std::optional<run_goal> ltl = run_goal_of(f);
    is_ltl_ = ltl.has_value();
    if (ltl ? ltl->holds_if_found != value : fragment_of(f) > fragment::ctl)
      return table_.constant(false);
    return (ltl ? truths(ltl->wanted, true) : truths(f, value))[0];
  }

private:
  /// By position: whether the run from there on shows that the formula has this value.
  using row = std::vector<truth>;
  using op = formula::op;

  /// In LTL a dead marking repeats.
  [[nodiscard]] std::optional<std::size_t> after(std::size_t position) const {
    if (position < count_)
      return position + 1;
    if (cycle_start_ == count_)
      return is_ltl_ ? std::optional(position) : std::nullopt;
    return cycle_start_ ? std::optional(*cycle_start_ + 1) : std::nullopt;
  }

  [[nodiscard]] row filled(bool value) const { return row(count_ + 1, table_.constant(value)); }

  [[nodiscard]] row truths(const formula& f, bool value) const {
    if (fragment_of(f) == fragment::state)
      return table_.row(value ? f : !f);
    if (f.kind() == op::negation)
      return truths(f.operand(), !value);
    if (is_quantifier(f.kind()))
      return (f.kind() == op::exists) == value || !is_temporal(f.operand().kind())
                 ? truths(f.operand(), value)
                 : filled(false);
    if (is_temporal(f.kind()))
      return along_the_run(f, value);
    const bool needs_all = (f.kind() == op::conjunction) == value;
    row found = filled(needs_all);
    for (const formula& each : f.operands()) {
      const row part = truths(each, value);
      for (std::size_t i = 0; i <= count_; ++i)
        found[i] = needs_all ? table_.both(found[i], part[i]) : table_.either(found[i], part[i]);
    }
    return found;
  }

  [[nodiscard]] row along_the_run(const formula& f, bool value) const {
    const row last = truths(f.operands().back(), value);
    if (f.kind() == op::next) {
      row found = filled(false);
      for (std::size_t i = 0; i <= count_; ++i)
        if (const std::optional<std::size_t> next = after(i))
          found[i] = last[*next];
      return found;
    }
    const bool must_end = (f.kind() == op::eventually || f.kind() == op::until) == value;
    const row first = f.operands().size() == 2 ? truths(f.operand(0), value) : filled(must_end);
    row found = filled(!must_end);
    for (int round = 0; round < 2; ++round) // The second carries the cycle's start to its end.
      for (std::size_t i = count_ + 1; i-- != 0;) {
        const std::optional<std::size_t> next = after(i);
        const truth later = next ? truth(found[*next]) : table_.constant(cycle_start_ && !must_end);
        found[i] = must_end ? table_.either(last[i], table_.both(first[i], later))
                            : table_.both(last[i], table_.either(first[i], later));
      }
    return found;
  }

  Table& table_;
  std::size_t count_;
  std::optional<std::size_t> cycle_start_;
  bool is_ltl_ = false;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/linear/detail/incidence.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Whether linear sums can lie within bounds, over the rationals: the incremental simplex method of
/// Dutertre and de Moura, on a sparse tableau. The arithmetic is exact, since "no" becomes a
/// verdict. The variables stand for whole numbers, and so bounds are rounded to what a sum can be.
class simplex {
public:
  using variable = std::uint32_t;
  using entry = sparse_entry;
  enum class outcome { feasible, infeasible, undecided };

  /// Factors stay below this, and bounds below `endless`, so that nothing overflows.
  static constexpr std::int64_t largest_factor = std::int64_t{1} << 30U;
  static constexpr wide_int endless = wide_int{1} << 36U;

  /// The first variables are free of each other, and at least 0. Unless it `rounds`, bounds stay as
  /// they are given, so that each conflict follows from them alone.
  explicit simplex(std::size_t count, bool rounds = true)
      : variables_(count, variable_state{.least = 0}), rounds_(rounds) {}

  /// A new variable for the sum, without bounds. Requires distinct variables.
  variable add_sum(std::span<const entry> terms) {
    const auto sum = static_cast<variable>(variables_.size());
    const auto number = static_cast<std::uint32_t>(rows_.size());
    variables_.push_back({.row = number});
    rows_.push_back({.basic = sum, .entries = {}});
    std::int64_t step = 0;
    for (const entry& each : terms) {
      broken_ = broken_ || each.factor >= largest_factor || each.factor <= -largest_factor;
      if (broken_)
        return sum;
      step = std::gcd(step, each.factor * variables_[each.of].step);
    }
    variables_[sum].step = rounds_ && step < largest_factor ? step : 1;
    row& added = rows_.back();
    expand(terms, added);
    if (broken_)
      return sum;
    for (const entry& each : added.entries) {
      added.value += wide_int{variables_[each.of].value} * each.factor;
      note_use(each.of, number);
    }
    room_ += added.entries.size();
    return sum;
  }

  /// A point to which `relax` returns the bounds.
  [[nodiscard]] std::size_t mark() const noexcept { return trail_.size(); }

  void relax(std::size_t mark) {
    for (; trail_.size() > mark; trail_.pop_back()) {
      variables_[trail_.back().of].least = trail_.back().least;
      variables_[trail_.back().of].most = trail_.back().most;
    }
  }

  /// Whether the range meets the variable's bounds.
  [[nodiscard]] bool allows(variable v, wide_int least, wide_int most) const {
    return std::max<wide_int>(least, variables_[v].least) <=
           std::min<wide_int>(most, variables_[v].most);
  }

  /// False, and no change, unless `allows`. Requires -endless <= least < endless, and the like of
  /// `most`.
  [[nodiscard]] bool bound(variable v, wide_int least, wide_int most) {
    if (const std::int64_t step = variables_[v].step; step > 1) {
      least = least == -endless ? least : std::min(-rounded_down(-least, step) * step, endless - 1);
      most = most == endless ? most : std::max(rounded_down(most, step) * step, 1 - endless);
    }
    if (!allows(v, least, most))
      return false;
    variable_state& state = variables_[v];
    trail_.push_back({v, state.least, state.most});
    state.least = std::max(state.least, static_cast<std::int64_t>(least));
    state.most = std::min(state.most, static_cast<std::int64_t>(most));
    if (state.row != no_row)
      suspect(state.row);
    else
      move(v, std::clamp(state.value, state.least, state.most));
    return true;
  }

  /// Whether the variable's present value is in the range.
  [[nodiscard]] bool is_within(variable v, wide_int least, wide_int most) const {
    const variable_state& state = variables_[v];
    const wide_int scale = state.row == no_row ? 1 : rows_[state.row].scale;
    const wide_int value = state.row == no_row ? state.value : rows_[state.row].value;
    return (least == -endless || value >= least * scale) &&
           (most == endless || value <= most * scale);
  }

  [[nodiscard]] std::pair<wide_int, wide_int> bounds(variable v) const {
    return {variables_[v].least, variables_[v].most};
  }

  [[nodiscard]] wide_int floor_of(variable v) const {
    const std::uint32_t number = variables_[v].row;
    return number == no_row ? variables_[v].value
                            : rounded_down(rows_[number].value, rows_[number].scale);
  }

  [[nodiscard]] bool is_whole(variable v) const {
    const std::uint32_t number = variables_[v].row;
    return number == no_row || rows_[number].scale == 1 ||
           rows_[number].value % rows_[number].scale == 0;
  }

  /// Only for choosing what to try.
  [[nodiscard]] double rough_value(variable v) const {
    const std::uint32_t number = variables_[v].row;
    return number == no_row ? static_cast<double>(variables_[v].value)
                            : static_cast<double>(rows_[number].value) /
                                  static_cast<double>(rows_[number].scale);
  }

  /// Whether no whole steps of the others can make it whole. Requires that it is not whole now.
  [[nodiscard]] bool cannot_be_whole(variable v) const {
    const row& sum = rows_[variables_[v].row];
    std::int64_t step = sum.scale;
    for (auto each = sum.entries.begin(); step != 1 && each != sum.entries.end(); ++each)
      if (variables_[each->of].least != variables_[each->of].most)
        step = std::gcd(step, each->factor);
    return sum.value % step != 0;
  }

  /// After `infeasible`: a sum that is always 0, and that the bounds keep from being so.
  [[nodiscard]] sparse_row conflict() const {
    sparse_row sum = rows_[conflict_].entries;
    sum.push_back({rows_[conflict_].basic, -rows_[conflict_].scale});
    return sum;
  }

  /// `spend(work)` says whether to go on.
  template <std::predicate<std::uint64_t> Spend>
  [[nodiscard]] outcome solve(Spend spend) {
    while (spend(1 + std::exchange(work_, 0)) && !broken_) {
      const std::optional<std::uint32_t> number = shortest_violated_row();
      if (!number)
        return outcome::feasible;
      const variable_state& basic = variables_[rows_[*number].basic];
      const bool must_rise = !is_within(rows_[*number].basic, basic.least, endless);
      const std::optional<entry> entering = least_used_slack(rows_[*number], must_rise);
      conflict_ = *number;
      if (!entering)
        return outcome::infeasible;
      pivot(*number, *entering, must_rise ? basic.least : basic.most);
    }
    return outcome::undecided;
  }

  /// An estimate from above, as rows keep the room that they once needed.
  [[nodiscard]] std::size_t bytes() const noexcept { return 2 * sizeof(entry) * room_; }

  /// A number grew too large, and all answers are undecided from now on.
  [[nodiscard]] bool is_broken() const noexcept { return broken_; }

private:
  static constexpr std::uint32_t no_row = ~std::uint32_t{0};

  struct variable_state {
    std::int64_t least = static_cast<std::int64_t>(-endless);
    std::int64_t most = static_cast<std::int64_t>(endless);
    /// 0 for a basic variable, whose value is in its row.
    std::int64_t value = 0;
    std::uint32_t row = no_row;
    std::uint32_t use_count = 0;
    /// It is a multiple of this.
    std::int64_t step = 1;
    /// The rows that have it, and some that no longer do.
    std::vector<std::uint32_t> uses{};
  };
  /// scale * basic = the sum of the entries = value.
  struct row {
    variable basic;
    std::vector<entry> entries;
    std::int64_t scale = 1;
    wide_int value = 0;
    bool is_suspect = false;
    std::uint64_t visited = 0;
  };
  struct old_bounds {
    variable of;
    std::int64_t least;
    std::int64_t most;
  };

  static wide_int rounded_down(wide_int value, std::int64_t divisor) {
    return divisor == 1 ? value : value / divisor - (value % divisor < 0 ? 1 : 0);
  }

  static std::int64_t factor_in(const row& sum, variable v) {
    const auto found = std::ranges::lower_bound(sum.entries, v, {}, &entry::of);
    return found != sum.entries.end() && found->of == v ? found->factor : 0;
  }

  void note_use(variable v, std::uint32_t number) {
    variables_[v].uses.push_back(number);
    ++variables_[v].use_count;
  }

  void suspect(std::uint32_t number) {
    if (!std::exchange(rows_[number].is_suspect, true))
      suspects_.push_back(number);
  }

  /// The rows that have the variable, each once.
  const std::vector<std::uint32_t>& rows_with(variable v) {
    ++visit_;
    work_ += 2 * variables_[v].uses.size();
    std::erase_if(variables_[v].uses, [&](std::uint32_t number) {
      return std::exchange(rows_[number].visited, visit_) == visit_ ||
             factor_in(rows_[number], v) == 0;
    });
    return variables_[v].uses;
  }

  void move(variable v, std::int64_t value) {
    const wide_int change = wide_int{value} - std::exchange(variables_[v].value, value);
    if (change == 0)
      return;
    for (const std::uint32_t number : rows_with(v)) {
      rows_[number].value += change * factor_in(rows_[number], v);
      suspect(number);
    }
  }

  /// Short rows and rare variables keep the tableau sparse. Chance breaks ties, and so cycles.
  std::uint64_t ranked(std::size_t size) {
    return (std::uint64_t{size} << 8U) + scramble(++draws_) % 768;
  }

  std::optional<std::uint32_t> shortest_violated_row() {
    work_ += suspects_.size();
    std::erase_if(suspects_, [&](std::uint32_t number) {
      const variable v = rows_[number].basic;
      rows_[number].is_suspect = !is_within(v, variables_[v].least, variables_[v].most);
      return !rows_[number].is_suspect;
    });
    std::optional<std::uint32_t> best;
    std::uint64_t best_rank = 0;
    for (const std::uint32_t number : suspects_) {
      if (const std::uint64_t rank = ranked(rows_[number].entries.size());
          !best || rank < best_rank) {
        best = number;
        best_rank = rank;
      }
    }
    return best;
  }

  std::optional<entry> least_used_slack(const row& sum, bool must_rise) {
    work_ += sum.entries.size();
    std::optional<entry> best;
    std::uint64_t best_rank = 0;
    for (const entry& each : sum.entries) {
      const variable_state& state = variables_[each.of];
      if (state.value == ((each.factor > 0) == must_rise ? state.most : state.least))
        continue;
      if (const std::uint64_t rank = ranked(state.use_count); !best || rank < best_rank) {
        best = each;
        best_rank = rank;
      }
    }
    return best;
  }

  /// Makes `entering` the row's basic variable, and leaves the old one at `target`.
  void pivot(std::uint32_t number, entry entering, std::int64_t target) {
    row& turned = rows_[number];
    const variable leaving = std::exchange(turned.basic, entering.of);
    const std::int64_t sign = entering.factor > 0 ? 1 : -1;
    const std::int64_t old_value = std::exchange(variables_[entering.of].value, 0);
    turned.value = sign * (wide_int{turned.scale} * target - turned.value +
                           wide_int{entering.factor} * old_value);
    std::erase_if(turned.entries, [&](const entry& each) { return each.of == entering.of; });
    for (entry& each : turned.entries)
      each.factor *= -sign;
    turned.entries.insert(std::ranges::lower_bound(turned.entries, leaving, {}, &entry::of),
                          {leaving, sign * turned.scale});
    turned.scale = sign * entering.factor;
    note_use(leaving, number);
    variables_[leaving].row = no_row;
    variables_[leaving].value = target;
    variables_[entering.of].row = number;

    for (const std::uint32_t other : rows_with(entering.of))
      if (!broken_)
        substitute(other, entering.of, turned, turned.value - wide_int{turned.scale} * old_value);
    variables_[entering.of].uses.clear();
    variables_[entering.of].use_count = 0;
  }

  /// Makes the empty row equal to the terms, with each basic variable replaced by its row. All at
  /// once, since one at a time is quadratic, and no limit could interrupt it.
  void expand(std::span<const entry> terms, row& sum) {
    for (const entry& each : terms)
      if (const std::uint32_t source = variables_[each.of].row;
          source != no_row && sum.scale < largest_factor)
        sum.scale = std::lcm(sum.scale, rows_[source].scale);
    if (sum.scale >= largest_factor) {
      broken_ = true;
      return;
    }
    std::vector<std::pair<variable, wide_int>> parts;
    for (const entry& each : terms) {
      const wide_int times = wide_int{each.factor} * sum.scale;
      if (const std::uint32_t source = variables_[each.of].row; source == no_row)
        parts.emplace_back(each.of, times);
      else
        for (const entry& inner : rows_[source].entries)
          parts.emplace_back(inner.of, times / rows_[source].scale * inner.factor);
    }
    work_ += parts.size();
    std::ranges::sort(parts, {}, &std::pair<variable, wide_int>::first);
    constexpr wide_int largest_product = wide_int{largest_factor} * largest_factor;
    for (auto next = parts.begin(); next != parts.end() && !broken_;) {
      const variable v = next->first;
      wide_int factor = 0;
      for (; next != parts.end() && next->first == v; ++next)
        factor += next->second;
      broken_ = factor >= largest_product || factor <= -largest_product;
      if (factor != 0 && !broken_)
        sum.entries.push_back({v, static_cast<std::int64_t>(factor)});
    }
    normalise(sum);
  }

  /// Puts `source` in place of its basic variable `v`, whose value grows by gain / source.scale.
  void substitute(std::uint32_t number, variable v, const row& source, wide_int gain) {
    row& sum = rows_[number];
    const std::int64_t times = factor_in(sum, v);
    work_ += sum.entries.size() + 2 * source.entries.size();
    merged_.clear();
    auto own = sum.entries.begin();
    const auto copy_below = [&](variable end) {
      for (; own != sum.entries.end() && own->of < end; ++own)
        if (own->of != v)
          merged_.push_back({own->of, own->factor * source.scale});
    };
    for (const entry& each : source.entries) {
      copy_below(each.of);
      if (own == sum.entries.end() || own->of != each.of) {
        merged_.push_back({each.of, each.factor * times});
        note_use(each.of, number);
      } else if (const std::int64_t factor = own++->factor * source.scale + each.factor * times;
                 factor != 0) {
        merged_.push_back({each.of, factor});
      } else {
        --variables_[each.of].use_count;
      }
    }
    copy_below(no_row);
    room_ += merged_.size() - std::min(merged_.size(), sum.entries.capacity());
    sum.entries.assign(merged_.begin(), merged_.end());
    sum.scale *= source.scale;
    sum.value = sum.value * source.scale + gain * times;
    normalise(sum);
    suspect(number);
  }

  void normalise(row& sum) {
    std::int64_t common = sum.scale;
    for (auto each = sum.entries.begin(); common != 1 && each != sum.entries.end(); ++each) {
      common = std::gcd(common, each->factor);
      work_ += 4;
    }
    std::int64_t largest = sum.scale /= common;
    for (entry& each : sum.entries) {
      if (common != 1)
        each.factor /= common;
      largest = std::max({largest, each.factor, -each.factor});
    }
    if (common != 1)
      sum.value /= common;
    broken_ = broken_ || largest >= largest_factor;
  }

  std::vector<variable_state> variables_;
  bool rounds_;
  std::vector<row> rows_;
  std::vector<std::uint32_t> suspects_; // Every row whose value is out of bounds is here.
  std::vector<old_bounds> trail_;
  std::vector<entry> merged_;
  std::uint64_t work_ = 0;
  std::size_t room_ = 0;
  std::uint64_t visit_ = 0;
  std::uint64_t draws_ = 0;
  std::uint32_t conflict_ = 0;
  bool broken_ = false;
};

} // namespace pnslice::detail

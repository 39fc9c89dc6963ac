// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/linear/detail/incidence.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Finds the mixes of a matrix's rows that add up to 0, by eliminating one column after another.
/// With a row for each place they are the place invariants. All throws search_stopped, also where a
/// factor would not fit in 62 bits.
class flow_search {
public:
  flow_search(std::vector<sparse_row> matrix, std::size_t columns, budget& meter)
      : meter_(meter), columns_(columns), rows_from_(matrix.size()), in_support_(matrix.size()) {
    for (std::uint32_t number = 0; number < matrix.size(); ++number) {
      for (const sparse_entry& each : matrix[number])
        checked(each.factor);
      add({std::move(matrix[number]), {{number, 1}}});
    }
  }

  enum class pivots {
    /// The flows get few entries, and few negative ones.
    sparse,
    /// Each flow ends with a row that is in no other.
    earliest
  };

  /// Every flow is a sum of multiples of these.
  [[nodiscard]] std::vector<sparse_row> basis(pivots chosen = pivots::sparse) && {
    while (const std::optional<std::uint32_t> next = cheapest_column()) {
      const auto [gains, losses] = rows_at(*next);
      const auto& fewer =
          losses.empty() || (!gains.empty() && gains.size() < losses.size()) ? gains : losses;
      const auto rank = [&](std::uint32_t number) -> std::size_t {
        return chosen == pivots::sparse ? rows_[number].size() : rows_[number].mix.back().of;
      };
      std::uint32_t pivot = std::ranges::min(fewer, {}, rank);
      if (const auto& more = &fewer == &gains ? losses : gains;
          chosen == pivots::earliest && !more.empty())
        pivot = std::ranges::min(pivot, std::ranges::min(more, {}, rank), {}, rank);
      for (const auto* side : {&gains, &losses})
        for (const std::uint32_t other : *side)
          if (other != pivot) {
            add(combined(rows_[other], rows_[pivot], *next));
            drop(other);
          }
      drop(pivot);
    }
    return mixes();
  }

  /// The flows without negative factors whose supports are minimal (Farkas's algorithm), sorted.
  [[nodiscard]] std::vector<sparse_row> minimal_semiflows() && {
    while (const std::optional<std::uint32_t> next = cheapest_column()) {
      const auto [gains, losses] = rows_at(*next);
      const std::size_t old_rows = rows_.size();
      for (const std::uint32_t gain : gains)
        for (const std::uint32_t loss : losses)
          if (are_adjacent(gain, loss, old_rows))
            add(combined(rows_[gain], rows_[loss], *next));
      for (const auto* side : {&gains, &losses})
        for (const std::uint32_t number : *side)
          drop(number);
    }
    std::vector<sparse_row> found = mixes();
    std::sort(found.begin(), found.end());
    return found;
  }

private:
  /// `mix` times the matrix is `rest`. A row that is dropped has no mix.
  struct row {
    sparse_row rest;
    sparse_row mix;

    [[nodiscard]] std::size_t size() const noexcept { return rest.size() + mix.size(); }
  };

  struct column {
    /// Some have been dropped.
    std::vector<std::uint32_t> rows;
    std::int64_t gains = 0;
    std::int64_t losses = 0;
    std::size_t weight = 0;
    bool is_stale = false;

    /// Few new rows first, and then short ones.
    [[nodiscard]] std::pair<std::int64_t, std::size_t> cost() const noexcept {
      return {gains * losses - gains - losses, weight};
    }
  };

  using offer = std::pair<std::pair<std::int64_t, std::size_t>, std::uint32_t>;

  static std::int64_t checked(wide_int factor) {
    if (factor >= largest_effect || factor <= -largest_effect)
      throw search_stopped{{unknown::cause::overflow, "an invariant's factor overflows 62 bits"}};
    return static_cast<std::int64_t>(factor);
  }

  static std::int64_t factor_in(const sparse_row& entries, std::uint32_t of) {
    return std::ranges::lower_bound(entries, of, {}, &sparse_entry::of)->factor;
  }

  static sparse_row sum(const sparse_row& a, wide_int a_times, const sparse_row& b,
                        wide_int b_times) {
    sparse_row result;
    result.reserve(a.size() + b.size());
    for (auto x = a.begin(), y = b.begin(); x != a.end() || y != b.end();) {
      const std::uint32_t of = y == b.end() || (x != a.end() && x->of < y->of) ? x->of : y->of;
      wide_int factor = x != a.end() && x->of == of ? x++->factor * a_times : 0;
      factor += y != b.end() && y->of == of ? y++->factor * b_times : 0;
      if (factor != 0)
        result.push_back({of, checked(factor)});
    }
    return result;
  }

  /// A positive multiple of `a`, and as much of `b` as clears the column.
  static row combined(const row& a, const row& b, std::uint32_t cleared) {
    const std::int64_t in_a = factor_in(a.rest, cleared);
    const std::int64_t in_b = factor_in(b.rest, cleared);
    const std::int64_t shared = std::gcd(in_a, in_b) * (in_b < 0 ? -1 : 1);
    row result{sum(a.rest, in_b / shared, b.rest, -in_a / shared),
               sum(a.mix, in_b / shared, b.mix, -in_a / shared)};
    std::int64_t common = 0;
    for (auto each = result.mix.begin(); common != 1 && each != result.mix.end(); ++each)
      common = std::gcd(common, each->factor);
    if (common > 1)
      for (sparse_row* part : {&result.rest, &result.mix})
        for (sparse_entry& each : *part)
          each.factor /= common;
    return result;
  }

  void count(const row& counted, bool is_added) {
    meter_.spend(16 + 4 * counted.size());
    const std::size_t bytes = sizeof(sparse_entry) * 2 * counted.size();
    bytes_ += is_added ? bytes + 2 * sizeof(row) : -bytes;
    meter_.require_memory(bytes_);
    for (const sparse_entry& each : counted.rest) {
      column& at = columns_[each.of];
      (each.factor > 0 ? at.gains : at.losses) += is_added ? 1 : -1;
      at.weight += is_added ? counted.size() : -counted.size();
      if (!std::exchange(at.is_stale, true))
        stale_.push_back(each.of);
    }
  }

  void add(row fresh) {
    count(fresh, true);
    const auto number = static_cast<std::uint32_t>(rows_.size());
    for (const sparse_entry& each : fresh.rest) {
      column& at = columns_[each.of];
      if (std::ssize(at.rows) > 2 * (at.gains + at.losses))
        forget_dropped(at.rows);
      at.rows.push_back(number);
    }
    rows_from_[fresh.mix.front().of].push_back(number);
    rows_.push_back(std::move(fresh));
  }

  void drop(std::uint32_t number) { count(std::exchange(rows_[number], {}), false); }

  void forget_dropped(std::vector<std::uint32_t>& numbers) const {
    std::erase_if(numbers, [&](std::uint32_t number) { return rows_[number].mix.empty(); });
  }

  std::optional<std::uint32_t> cheapest_column() {
    if (offers_.size() > 4 * columns_.size()) { // Most are out of date.
      offers_ = {};
      stale_.resize(columns_.size());
      std::iota(stale_.begin(), stale_.end(), 0U);
    }
    meter_.spend(8 * stale_.size());
    for (const std::uint32_t number : std::exchange(stale_, {})) {
      columns_[number].is_stale = false;
      offers_.emplace(columns_[number].cost(), number);
    }
    for (; !offers_.empty(); offers_.pop())
      if (const column& at = columns_[offers_.top().second];
          at.weight != 0 && at.cost() == offers_.top().first)
        return offers_.top().second;
    return std::nullopt;
  }

  /// Those with a positive factor in the column, and those with a negative one.
  std::pair<std::vector<std::uint32_t>, std::vector<std::uint32_t>> rows_at(std::uint32_t number) {
    std::pair<std::vector<std::uint32_t>, std::vector<std::uint32_t>> sides;
    forget_dropped(columns_[number].rows);
    for (const std::uint32_t each : std::exchange(columns_[number].rows, {}))
      (factor_in(rows_[each].rest, number) > 0 ? sides.first : sides.second).push_back(each);
    return sides;
  }

  /// Whether no other old row's support lies within those of the two together.
  bool are_adjacent(std::uint32_t a, std::uint32_t b, std::size_t old_rows) {
    ++support_number_;
    std::vector<std::uint32_t> support;
    for (const std::uint32_t number : {a, b})
      for (const sparse_entry& each : rows_[number].mix)
        if (std::exchange(in_support_[each.of], support_number_) != support_number_)
          support.push_back(each.of);
    const auto is_inside = [&](const sparse_entry& each) {
      meter_.note(1);
      return in_support_[each.of] == support_number_;
    };
    for (const std::uint32_t first : support) {
      meter_.spend(4 + 2 * rows_from_[first].size());
      forget_dropped(rows_from_[first]);
      for (const std::uint32_t other : rows_from_[first])
        if (other != a && other != b && other < old_rows &&
            std::ranges::all_of(rows_[other].mix, is_inside))
          return false;
    }
    return true;
  }

  std::vector<sparse_row> mixes() {
    std::vector<sparse_row> all;
    for (row& each : rows_)
      if (!each.mix.empty())
        all.push_back(std::move(each.mix));
    return all;
  }

  budget& meter_;
  std::vector<row> rows_;
  std::vector<column> columns_;
  std::vector<std::uint32_t> stale_;
  std::priority_queue<offer, std::vector<offer>, std::greater<>> offers_;
  /// The rows by the first index of their mix.
  std::vector<std::vector<std::uint32_t>> rows_from_;
  std::vector<std::uint64_t> in_support_;
  std::uint64_t support_number_ = 0;
  std::size_t bytes_ = 0;
};

} // namespace pnslice::detail

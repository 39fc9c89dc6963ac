// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/logic/detail/linear_sum.hpp>
#include <pnslice/reduce/formula_class.hpp>
#include <pnslice/reduce/step.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The sums of places that a formula compares, and which way each can bring it closer to its goal.
/// Only reachability and bounds have a goal; for other formulas, both ways count.
class observed_sums {
public:
  struct influence {
    bool helps = false;
    bool harms = false;
  };

  observed_sums() = default;

  observed_sums(std::size_t places, const formula& f, formula_class kind)
      : directed_(kind == formula_class::reachability || kind == formula_class::bounds),
        ways_(places) {
    sum_numbers numbers;
    collect(kind == formula_class::reachability ? goal_of(f).goal : f, false, numbers);
    shares_ = jagged_array<share>::grouped(places, [&](auto emit) {
      for (std::uint32_t p = 0; p < places; ++p)
        if (ways_[p].up || ways_[p].down)
          emit(p, {p, 1});
      for (const auto& [terms, number] : numbers)
        for (const term& each : terms)
          emit(index(each.place), {number, each.factor});
    });
    changes_.resize(ways_.size());
  }

  [[nodiscard]] bool mention(place_id p) const noexcept { return !shares_[index(p)].empty(); }

  /// Adds to a change of marking, which the next conclude() judges.
  void change(place_id p, wide_int amount) {
    if (amount == 0)
      return;
    for (const share& each : shares_[index(p)]) {
      changes_[each.sum] += amount * each.factor;
      changed_.push_back(each.sum);
    }
  }

  [[nodiscard]] influence conclude() {
    influence found;
    for (const std::uint32_t sum : changed_) {
      const wide_int amount = std::exchange(changes_[sum], 0);
      const ways wanted = ways_[sum];
      found.helps = found.helps || (amount > 0 && wanted.up) || (amount < 0 && wanted.down);
      found.harms = found.harms || (amount < 0 && wanted.up) || (amount > 0 && wanted.down);
    }
    changed_.clear();
    return found;
  }

private:
  using sum_numbers = std::map<std::vector<term>, std::uint32_t, terms_order>;

  struct ways {
    bool up = false;
    bool down = false;
  };
  struct share {
    std::uint32_t sum;
    std::int32_t factor;
  };

  void collect(const formula& f, bool negated, sum_numbers& numbers) {
    for (const formula& each : f.operands())
      collect(each, negated != (f.kind() == formula::op::negation), numbers);
    if (f.terms().empty())
      return;
    const bool compares = f.kind() == formula::op::compare;
    const bool both =
        !directed_ ||
        (compares && (f.how() == comparison::equal || f.how() == comparison::unequal));
    bool up = (compares && f.how() <= comparison::at_most) == negated;
    std::uint32_t number = index(f.terms()[0].place);
    if (f.terms().size() == 1) {
      up = up == (f.terms()[0].factor > 0);
    } else {
      number =
          numbers.try_emplace(f.terms(), static_cast<std::uint32_t>(ways_.size())).first->second;
      ways_.resize(std::max(ways_.size(), std::size_t{number} + 1));
    }
    ways_[number].up = ways_[number].up || both || up;
    ways_[number].down = ways_[number].down || both || !up;
  }

  bool directed_ = false;
  std::vector<ways> ways_; // Single places first, as most sums are.
  jagged_array<share> shares_;
  std::vector<wide_int> changes_;
  std::vector<std::uint32_t> changed_;
};

} // namespace pnslice::detail

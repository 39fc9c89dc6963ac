// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/logic/detail/simplify.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A CTL formula with only EX and the two untils. Each node follows those below it.
class ctl_form {
public:
  enum class sort { condition, all, any, exists_next, exists_until, for_all_until };

  struct node {
    sort kind;
    std::vector<std::uint32_t> parts;
    /// The value of the node is the opposite of its operator's.
    bool negated;
    /// With that negation.
    formula meaning;
    /// The first of the nodes below it.
    std::uint32_t first;
  };

  explicit ctl_form(const formula& f) { add(f, false); }

  [[nodiscard]] const std::vector<node>& nodes() const noexcept { return nodes_; }
  [[nodiscard]] const node& operator[](std::uint32_t n) const noexcept { return nodes_[n]; }
  [[nodiscard]] std::uint32_t root() const noexcept {
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }

private:
  std::uint32_t add(const formula& f, bool negated) {
    using enum formula::op;
    const auto first = static_cast<std::uint32_t>(nodes_.size());
    const auto make = [&](sort kind, const std::vector<formula>& operands, bool flips) {
      node made{kind, {}, negated != flips, negated ? negation_of(f) : f, first};
      for (const formula& each : operands)
        made.parts.push_back(add(each, false));
      nodes_.push_back(std::move(made));
      return root();
    };
    if (is_condition(f))
      return make(sort::condition, {}, negated);
    if (is_junction(f.kind())) {
      std::vector<formula> operands = f.operands();
      std::stable_partition(operands.begin(), operands.end(), is_condition);
      return make(f.kind() == conjunction ? sort::all : sort::any, operands, false);
    }
    const formula& path = f.operand();
    if (f.kind() == negation || !is_temporal(path.kind()))
      return add(path, negated != (f.kind() == negation));
    const bool some = f.kind() == exists;
    if (path.kind() == next)
      return make(sort::exists_next, {some ? path.operand() : !path.operand()}, !some);
    const bool ends = path.kind() == eventually || path.kind() == until;
    std::vector<formula> operands = path.operands();
    for (formula& each : operands)
      each = ends ? each : !each;
    if (operands.size() == 1)
      operands.insert(operands.begin(), formula(true));
    return make(some == ends ? sort::exists_until : sort::for_all_until, operands, !ends);
  }

  std::vector<node> nodes_;
};

} // namespace pnslice::detail

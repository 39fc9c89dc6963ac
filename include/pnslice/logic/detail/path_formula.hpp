// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/logic/detail/rewrite.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A bit for each atom of a path formula, or for each of its untils.
using letter = std::uint64_t;

/// LTL in negation normal form, with equal subformulas shared. Its atoms are the largest
/// conditions.
class path_formula {
public:
  enum class sort : std::uint8_t { holds, fails, all, any, next, until, release };

  struct node {
    sort kind;
    /// Earlier nodes.
    std::vector<std::uint32_t> parts{};
    /// That of the atom, or of the until.
    letter bit = 0;
  };

  /// Requires a formula without quantifiers. Throws search_stopped if a letter cannot hold it.
  explicit path_formula(const formula& f) : root_(add(rewritten(f))) {}

  [[nodiscard]] const std::vector<formula>& atoms() const noexcept { return atoms_; }
  [[nodiscard]] const std::vector<node>& nodes() const noexcept { return nodes_; }
  [[nodiscard]] std::uint32_t root() const noexcept { return root_; }

  /// Whether it holds on the word whose end, from `cycle_start` on, repeats for ever. Without a
  /// cycle, whether it evidently holds however the word goes on.
  [[nodiscard]] bool holds_on(std::span<const letter> word,
                              std::optional<std::size_t> cycle_start) const {
    const std::size_t stride = word.size() + 1; // The last entry is for what follows the word.
    truths_.resize(nodes_.size() * stride);
    for (std::size_t n = 0; n < nodes_.size(); ++n) {
      const auto row = [&](std::size_t of) {
        return std::span(truths_).subspan(of * stride, stride);
      };
      const node& here = nodes_[n];
      const std::span<std::uint8_t> own = row(n);
      if (here.kind <= sort::fails) {
        for (std::size_t i = 0; i < word.size(); ++i)
          own[i] = ((word[i] & here.bit) != 0) == (here.kind == sort::holds);
      } else if (here.kind <= sort::any) {
        std::ranges::fill(own, here.kind == sort::all);
        for (const std::uint32_t part : here.parts)
          std::ranges::transform(own, row(part), own.begin(), [&](std::uint8_t a, std::uint8_t b) {
            return here.kind == sort::all ? a & b : a | b;
          });
      } else if (here.kind == sort::next) {
        std::ranges::copy(row(here.parts[0]).subspan(1), own.begin());
      } else {
        solve(here.kind == sort::until, row(here.parts[0]), row(here.parts[1]), own, cycle_start);
      }
      own.back() = cycle_start ? own[*cycle_start] : 0;
    }
    return truths_[root_ * stride] != 0;
  }

private:
  /// One pass round the cycle gives the fixpoint at its start, and a second everywhere.
  static void solve(bool is_until, std::span<const std::uint8_t> first,
                    std::span<const std::uint8_t> last, std::span<std::uint8_t> own,
                    std::optional<std::size_t> cycle_start) {
    std::uint8_t later = cycle_start && !is_until;
    for (const std::size_t from : {cycle_start.value_or(own.size()), std::size_t{0}})
      for (std::size_t i = own.size() - 1; i-- > from;)
        own[i] = later = is_until ? last[i] | (first[i] & later) : last[i] & (first[i] | later);
  }

  static letter bit_number(std::size_t number) {
    if (number >= 64)
      throw search_stopped{{unknown::cause::unsupported,
                            "LTL may have 64 different conditions, and 64 different F and U"}};
    return letter{1} << number;
  }

  std::uint32_t shared(node fresh) {
    const auto [found, is_new] = numbers_.try_emplace({fresh.kind, fresh.parts, fresh.bit},
                                                      static_cast<std::uint32_t>(nodes_.size()));
    if (is_new && fresh.kind == sort::until)
      fresh.bit = bit_number(untils_++);
    if (is_new)
      nodes_.push_back(std::move(fresh));
    return found->second;
  }

  std::uint32_t add_condition(const formula& f) {
    if (const auto value = constant_value(f))
      return shared({*value ? sort::all : sort::any});
    const formula opposite = rewritten(f, true);
    const auto found = static_cast<std::size_t>(
        std::ranges::find_if(atoms_, [&](const formula& a) { return a == f || a == opposite; }) -
        atoms_.begin());
    if (found == atoms_.size())
      atoms_.push_back(f);
    return shared({atoms_[found] == f ? sort::holds : sort::fails, {}, bit_number(found)});
  }

  std::uint32_t add(const formula& f) {
    using enum formula::op;
    if (is_condition(f))
      return add_condition(f);
    std::vector<std::uint32_t> parts;
    std::vector<formula> conditions;
    if (f.kind() == eventually || f.kind() == always)
      parts.push_back(add_condition(formula(f.kind() == eventually)));
    for (const formula& each : f.operands()) {
      if (is_junction(f.kind()) && is_condition(each))
        conditions.push_back(each);
      else
        parts.push_back(add(each));
    }
    if (!conditions.empty())
      parts.push_back(add_condition({f.kind(), std::move(conditions)}));
    if (is_junction(f.kind()))
      return shared({f.kind() == conjunction ? sort::all : sort::any, std::move(parts)});
    if (f.kind() == next)
      return shared({sort::next, std::move(parts)});
    return shared({f.kind() == eventually || f.kind() == until ? sort::until : sort::release,
                   std::move(parts)});
  }

  std::vector<formula> atoms_;
  std::vector<node> nodes_;
  std::map<std::tuple<sort, std::vector<std::uint32_t>, letter>, std::uint32_t> numbers_;
  std::size_t untils_ = 0;
  std::uint32_t root_;
  mutable std::vector<std::uint8_t> truths_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>
#include <pnslice/logic/analysis.hpp>

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

// Terms as they are evaluated. A colour of a basic sort is a number from 0, and that of a product
// is a number with one digit for each of its basic sorts.
namespace pnslice::detail::colour {

using value = std::uint32_t;
using code = std::uint64_t;
/// One bit for each variable of a transition.
using variable_mask = std::uint64_t;
inline constexpr std::size_t most_variables = 64;

[[nodiscard]] constexpr std::uint64_t capped_product(std::uint64_t a, std::uint64_t b) noexcept {
  constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  return b != 0 && a > most / b ? most : a * b;
}
[[nodiscard]] constexpr std::uint64_t capped_sum(std::uint64_t a, std::uint64_t b) noexcept {
  return a + std::min(b, ~a);
}

/// A colour of a basic sort: a constant, a variable moved some steps round its sort, or each
/// colour.
struct scalar {
  static constexpr value constant = ~value{0};
  static constexpr value each = constant - 1;

  value variable = constant;
  value offset = 0;
  /// Of the sort before any grouping.
  value size = 1;
  /// If set, the result is the colour's group in this partition.
  const std::vector<value>* groups = nullptr;

  [[nodiscard]] bool is_variable() const noexcept { return variable < each; }
  [[nodiscard]] variable_mask mask() const noexcept {
    return is_variable() ? variable_mask{1} << variable : 0;
  }
  [[nodiscard]] value shifted(value from) const noexcept {
    return from >= size - offset ? from - (size - offset) : from + offset;
  }
  /// The variable's value for which an ungrouped term is `result`.
  [[nodiscard]] value solved_for(value result) const noexcept {
    return result >= offset ? result - offset : result + (size - offset);
  }
  [[nodiscard]] value operator()(std::span<const value> binding) const noexcept {
    const value plain = is_variable() ? shifted(binding[variable]) : offset;
    return groups == nullptr ? plain : (*groups)[plain];
  }

  friend auto operator<=>(const scalar&, const scalar&) = default; // NOLINT(*-nullptr)
};

struct pattern {
  std::vector<scalar> parts;
  token_count count = 1;

  /// How many colours it stands for.
  [[nodiscard]] std::uint64_t spread() const noexcept {
    std::uint64_t colours = 1;
    for (const scalar& part : parts)
      colours = capped_product(colours, part.variable == scalar::each ? part.size : 1);
    return colours;
  }

  friend bool operator==(const pattern&, const pattern&) = default;
};

/// A multiset: the sum of some patterns and some differences.
struct bag {
  std::vector<pattern> patterns{};
  /// In pairs: the first less the second, as far as it goes.
  std::vector<bag> differences{};

  [[nodiscard]] bool empty() const noexcept { return patterns.empty() && differences.empty(); }
  friend bool operator==(const bag&, const bag&) = default;
};

struct guard {
  enum class op { all_of, any_of, compare };

  op kind = op::all_of;
  std::vector<guard> operands{};
  comparison how = comparison::equal;
  scalar left{};
  scalar right{};

  [[nodiscard]] bool operator()(std::span<const value> binding) const {
    if (kind == op::compare)
      return holds_between(left(binding), how, right(binding));
    const bool decisive = kind == op::any_of;
    for (const guard& each : operands)
      if (each(binding) == decisive)
        return decisive;
    return !decisive;
  }
};

template <class Visit>
void for_each_scalar(bag& terms, const Visit& visit) {
  for (pattern& each : terms.patterns)
    std::ranges::for_each(each.parts, visit);
  for (bag& each : terms.differences)
    for_each_scalar(each, visit);
}

template <class Visit>
void for_each_scalar(guard& condition, const Visit& visit) {
  if (condition.kind == guard::op::compare) {
    visit(condition.left);
    visit(condition.right);
  }
  for (guard& each : condition.operands)
    for_each_scalar(each, visit);
}

/// Sorts and merges the patterns, so that equal multisets often get equal terms.
inline void normalise(bag& terms) {
  for (pattern& each : terms.patterns)
    for (scalar& part : each.parts)
      if (part.groups == nullptr ? part.size == 1 : !part.is_variable())
        part = {.offset = part.groups == nullptr ? 0 : part({}),
                .size = part.groups == nullptr ? 1 : std::ranges::max(*part.groups) + 1};
  std::sort(terms.patterns.begin(), terms.patterns.end(),
            [](const pattern& a, const pattern& b) { return a.parts < b.parts; });
  std::vector<pattern> merged;
  for (pattern& each : terms.patterns) {
    if (!merged.empty() && merged.back().parts == each.parts)
      merged.back().count = capped_sum(merged.back().count, each.count);
    else if (each.count != 0)
      merged.push_back(std::move(each));
  }
  terms.patterns = std::move(merged);
  std::ranges::for_each(terms.differences, normalise);
}

/// Bounds on a multiset's size that hold for every binding.
struct size_range {
  token_count least = 0;
  token_count most = 0;
};

[[nodiscard]] inline size_range size_of(const bag& terms) {
  size_range total;
  const auto add = [&](token_count least, token_count most) {
    total = {capped_sum(total.least, least), capped_sum(total.most, most)};
  };
  for (const pattern& each : terms.patterns)
    add(capped_product(each.count, each.spread()), capped_product(each.count, each.spread()));
  for (std::size_t i = 0; i < terms.differences.size(); i += 2) {
    const bag& whole = terms.differences[i];
    const bag& taken = terms.differences[i + 1];
    const size_range from = size_of(whole);
    const size_range less = size_of(taken);
    token_count per_colour = 0;
    for (const pattern& each : taken.patterns)
      per_colour = capped_sum(per_colour, each.count);
    const bool always_fits =
        taken.differences.empty() && std::ranges::any_of(whole.patterns, [&](const pattern& each) {
          return each.count >= per_colour &&
                 std::ranges::all_of(each.parts, [](const scalar& part) {
                   return part.variable == scalar::each ||
                          (part.size == 1 && part.groups == nullptr);
                 });
        });
    add(from.least - std::min(from.least, less.most), from.most - (always_fits ? less.least : 0));
  }
  return total;
}

/// How many colours evaluating it goes through.
[[nodiscard]] inline std::uint64_t spread_of(const bag& terms) {
  std::uint64_t colours = 0;
  for (const pattern& each : terms.patterns)
    colours = capped_sum(colours, each.spread());
  for (const bag& each : terms.differences)
    colours = capped_sum(colours, spread_of(each));
  return colours;
}

struct counted {
  code colour;
  token_count count;
};

/// Requires a pattern for one colour. `sizes` are those of the place's basic sorts.
[[nodiscard]] inline code colour_of(const pattern& one, std::span<const value> sizes,
                                    std::span<const value> binding) noexcept {
  code colour = 0;
  for (std::size_t i = 0; i < sizes.size(); ++i)
    colour = colour * sizes[i] + one.parts[i](binding);
  return colour;
}

inline void expand(const pattern& many, std::span<const value> sizes,
                   std::span<const value> binding, std::vector<counted>& out, std::size_t next = 0,
                   code start = 0) {
  for (; next < sizes.size() && many.parts[next].variable != scalar::each; ++next)
    start = start * sizes[next] + many.parts[next](binding);
  if (next == sizes.size())
    return out.push_back({start, many.count});
  for (value digit = 0; digit < sizes[next]; ++digit)
    expand(many, sizes, binding, out, next + 1, start * sizes[next] + digit);
}

/// Sets `out` to the multiset, in ascending order of colour.
inline void evaluate(const bag& terms, std::span<const value> sizes, std::span<const value> binding,
                     std::vector<counted>& out) {
  out.clear();
  for (const pattern& each : terms.patterns)
    expand(each, sizes, binding, out);
  for (std::size_t i = 0; i < terms.differences.size(); i += 2) {
    std::vector<counted> whole;
    std::vector<counted> taken;
    evaluate(terms.differences[i], sizes, binding, whole);
    evaluate(terms.differences[i + 1], sizes, binding, taken);
    auto next = taken.begin();
    for (const counted& each : whole) {
      while (next != taken.end() && next->colour < each.colour)
        ++next;
      const token_count less = next != taken.end() && next->colour == each.colour ? next->count : 0;
      if (each.count > less)
        out.push_back({each.colour, each.count - less});
    }
  }
  if (terms.patterns.size() + terms.differences.size() / 2 < 2)
    return;
  std::sort(out.begin(), out.end(),
            [](const counted& a, const counted& b) { return a.colour < b.colour; });
  std::size_t kept = 0;
  for (const counted& each : out) {
    if (kept != 0 && out[kept - 1].colour == each.colour)
      out[kept - 1].count += each.count;
    else
      out[kept++] = each;
  }
  out.resize(kept);
}

} // namespace pnslice::detail::colour

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// A firing sequence of the original net. The first recipes are its transitions.
enum class recipe : std::uint32_t {};

/// Firing sequences as shared trees, so that joining two takes constant time.
class recipe_book {
public:
  /// Longer sequences are refused, so that a witness can always be written out.
  static constexpr std::uint64_t longest = std::uint64_t{1} << 22U;

  explicit recipe_book(std::size_t transitions = 0) : transitions_(transitions) {}

  [[nodiscard]] std::optional<recipe> joined(recipe first, recipe second) {
    return add({first, second, 0, length(first) + length(second)});
  }
  [[nodiscard]] std::optional<recipe> repeated(recipe body, std::uint64_t times) {
    if (times > longest)
      return std::nullopt;
    return add({body, body, times, length(body) * times});
  }

  [[nodiscard]] bool is_single(recipe r) const noexcept {
    return static_cast<std::size_t>(r) < transitions_;
  }
  [[nodiscard]] std::uint64_t length(recipe r) const { return is_single(r) ? 1 : at(r).length; }

  [[nodiscard]] transition_id last_of(recipe r) const {
    return is_single(r) ? to_id<transition_id>(static_cast<std::size_t>(r)) : at(r).last;
  }

  void append(recipe whole, firing_sequence& steps) const {
    for (std::vector<recipe> open{whole}; !open.empty();) {
      const recipe next = open.back();
      open.pop_back();
      if (is_single(next))
        steps.push_back(last_of(next));
      else if (const node& parts = at(next); parts.times == 0)
        open.insert(open.end(), {parts.second, parts.first});
      else
        open.insert(open.end(), parts.times, parts.first);
    }
  }

  /// `first` then `second` if `times` is 0, else `first` that many times.
  struct node {
    recipe first;
    recipe second;
    std::uint64_t times;
    std::uint64_t length;
    transition_id last{};
  };

  /// Requires one that is not single.
  [[nodiscard]] const node& at(recipe r) const {
    return nodes_[static_cast<std::size_t>(r) - transitions_];
  }

private:
  std::optional<recipe> add(node fresh) {
    const std::size_t number = transitions_ + nodes_.size();
    if (fresh.length > longest || number >= (std::size_t{1} << 31U))
      return std::nullopt;
    fresh.last = last_of(fresh.second);
    nodes_.push_back(fresh);
    return recipe{static_cast<std::uint32_t>(number)};
  }

  std::size_t transitions_;
  std::vector<node> nodes_;
};

} // namespace pnslice::detail

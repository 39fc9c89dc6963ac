// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/firing.hpp>
#include <pnslice/reduce/detail/recipe_book.hpp>

#include <algorithm>
#include <concepts>
#include <span>
#include <utility>
#include <vector>

namespace pnslice {

/// All arcs between one transition and one place.
struct place_arcs {
  place_id place;
  token_count takes = 0;
  token_count gives = 0;
  /// The weight of the inhibitor arc, or 0 if there is none.
  token_count inhibits = 0;

  [[nodiscard]] wide_int effect() const noexcept { return wide_int{gives} - wide_int{takes}; }
  [[nodiscard]] bool raises() const noexcept { return gives > takes; }
  [[nodiscard]] bool lowers() const noexcept { return gives < takes; }
  [[nodiscard]] bool guards() const noexcept { return takes != 0 || inhibits != 0; }
  [[nodiscard]] bool allows(token_count tokens) const noexcept {
    return tokens >= takes && (inhibits == 0 || tokens < inhibits);
  }
  /// How often in a row; the largest count stands for "without end".
  [[nodiscard]] token_count times_allowed(token_count tokens) const noexcept {
    if (!allows(tokens))
      return 0;
    if (lowers())
      return (tokens - takes) / (takes - gives) + 1;
    return raises() && inhibits != 0 ? (inhibits - 1 - tokens) / (gives - takes) + 1
                                     : detail::most_tokens;
  }
};

class reducible_net;

namespace detail {
class step_composer;
}

/// A transition of a net under reduction: a firing sequence of the original net, taken at once.
class step {
public:
  /// In ascending order of place.
  [[nodiscard]] std::span<const place_arcs> arcs() const noexcept { return arcs_; }

  /// All weights are 0 if there is no arc.
  [[nodiscard]] place_arcs arcs_at(place_id p) const noexcept {
    const auto found = std::ranges::lower_bound(arcs_, p, {}, &place_arcs::place);
    return found != arcs_.end() && found->place == p ? *found : place_arcs{p};
  }

  [[nodiscard]] bool has_effect() const noexcept {
    return std::ranges::any_of(arcs_,
                               [](const place_arcs& each) { return each.takes != each.gives; });
  }

private:
  friend reducible_net;
  friend detail::step_composer;

  step(std::vector<place_arcs> arcs, detail::recipe source)
      : arcs_(std::move(arcs)), recipe_(source) {}

  std::vector<place_arcs> arcs_;
  detail::recipe recipe_;
};

namespace detail {

/// Whether `test(arcs of a, arcs of b)` holds at each place of either step, in ascending order.
template <std::predicate<const place_arcs&, const place_arcs&> Test>
bool at_all_places(const step& a, const step& b, Test test) {
  auto left = a.arcs().begin();
  auto right = b.arcs().begin();
  while (left != a.arcs().end() || right != b.arcs().end()) {
    const bool left_is_next =
        right == b.arcs().end() || (left != a.arcs().end() && left->place < right->place);
    const place_id p = left_is_next ? left->place : right->place;
    const place_arcs of_a = left != a.arcs().end() && left->place == p ? *left++ : place_arcs{p};
    if (!test(of_a, left_is_next ? place_arcs{p} : *right++))
      return false;
  }
  return true;
}

/// Whether `weak` is enabled wherever `strong` is.
[[nodiscard]] inline bool needs_no_more(const step& weak, const step& strong) {
  return at_all_places(weak, strong, [](const place_arcs& w, const place_arcs& s) {
    return w.takes <= s.takes && (w.inhibits == 0 || (s.inhibits != 0 && s.inhibits <= w.inhibits));
  });
}

/// Whether `weak` also has the effect of `strong`, which thus adds nothing to it.
[[nodiscard]] inline bool covers(const step& weak, const step& strong) {
  return at_all_places(
             weak, strong,
             [](const place_arcs& w, const place_arcs& s) { return w.effect() == s.effect(); }) &&
         needs_no_more(weak, strong);
}

} // namespace detail
} // namespace pnslice

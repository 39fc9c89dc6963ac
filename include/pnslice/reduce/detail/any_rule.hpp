// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/reduce/formula_class.hpp>

#include <concepts>
#include <functional>
#include <string>
#include <string_view>

// The public names of rule.hpp, for code that only hands rules on and so needs no reducible_net.
namespace pnslice {

class reducible_net;

namespace detail {
class fixpoint;
}

/// A rule has a static `name`, the formula classes that it `preserves`, and one of three calls:
///
/// - `bool (reducible_net&, place_id)` or `bool (reducible_net&, transition_id)`, made for each
///   node and again when its arcs have changed. It says whether it applied.
/// - `std::size_t (reducible_net&)`, made once per round. It says how often it applied.
///
/// With `static constexpr bool is_costly = true` it runs only when the other rules are stuck, and
/// under a smaller allowance of work.
template <class Rule>
concept reduction_rule = requires {
  { Rule::name } -> std::convertible_to<std::string_view>;
  { Rule::preserves } -> std::convertible_to<formula_classes>;
}
&&(std::is_invocable_r_v<bool, const Rule&, reducible_net&, place_id> ||
   std::is_invocable_r_v<bool, const Rule&, reducible_net&, transition_id> ||
   std::is_invocable_r_v<std::size_t, const Rule&, reducible_net&>);

/// A rule chosen at run time.
class any_rule {
public:
  template <reduction_rule Rule>
  any_rule(const Rule& rule) : name_(Rule::name), preserves_(Rule::preserves) {
    if constexpr (requires { Rule::is_costly; })
      is_costly_ = Rule::is_costly;
    if constexpr (std::invocable<const Rule&, reducible_net&, place_id>)
      at_place_ = rule;
    else if constexpr (std::invocable<const Rule&, reducible_net&, transition_id>)
      at_transition_ = rule;
    else
      on_net_ = rule;
  }

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] formula_classes preserves() const noexcept { return preserves_; }

private:
  friend detail::fixpoint;

  std::string name_;
  formula_classes preserves_;
  bool is_costly_ = false;
  std::function<bool(reducible_net&, place_id)> at_place_;
  std::function<bool(reducible_net&, transition_id)> at_transition_;
  std::function<std::size_t(reducible_net&)> on_net_;
};

} // namespace pnslice

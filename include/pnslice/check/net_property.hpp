// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/nearest_name.hpp>

#include <array>
#include <cstddef>
#include <string_view>

namespace pnslice {

/// The 31 properties that APT's examine_pn prints, in its order and as it defines them, and
/// more. docs/properties.md has the definitions.
enum class net_property {
  num_places,
  num_transitions,
  num_labels,
  num_arcs,
  num_tokens,
  plain,
  pure,
  nonpure_only_simple_side_conditions,
  free_choice,
  restricted_free_choice,
  t_net,
  s_net,
  output_nonbranching,
  conflict_free,
  k_marking,
  safe,
  bounded,
  k_bounded,
  isolated_elements,
  strongly_connected,
  weakly_connected,
  bcf,
  bicf,
  strongly_live,
  weakly_live,
  simply_live,
  persistent,
  backwards_persistent,
  reversible,
  homogeneous,
  asymmetric_choice,
  siphons,
  traps,
  deadlock_free,
  /// The value of these three is a count; `verdict::semiflows` or `culprits` has the items.
  p_invariants,
  t_invariants,
  dead_transitions,
  sound,
};

namespace detail {

template <net_property Last>
[[nodiscard]] constexpr auto properties_up_to() {
  std::array<net_property, static_cast<std::size_t>(Last) + 1> all{};
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = static_cast<net_property>(i);
  return all;
}

inline constexpr auto property_names =
    std::to_array<std::string_view>({"num_places",
                                     "num_transitions",
                                     "num_labels",
                                     "num_arcs",
                                     "num_tokens",
                                     "plain",
                                     "pure",
                                     "nonpure_only_simple_side_conditions",
                                     "free_choice",
                                     "restricted_free_choice",
                                     "t_net",
                                     "s_net",
                                     "output_nonbranching",
                                     "conflict_free",
                                     "k-marking",
                                     "safe",
                                     "bounded",
                                     "k-bounded",
                                     "isolated_elements",
                                     "strongly_connected",
                                     "weakly_connected",
                                     "bcf",
                                     "bicf",
                                     "strongly_live",
                                     "weakly_live",
                                     "simply_live",
                                     "persistent",
                                     "backwards_persistent",
                                     "reversible",
                                     "homogeneous",
                                     "asymmetric_choice",
                                     "siphons",
                                     "traps",
                                     "deadlock_free",
                                     "p_invariants",
                                     "t_invariants",
                                     "dead_transitions",
                                     "sound"});

/// APT omits these unless every arc has weight 1.
[[nodiscard]] constexpr bool needs_plain_net(net_property property) noexcept {
  using enum net_property;
  return property == conflict_free || (property >= free_choice && property <= s_net);
}

/// APT omits these unless the net is bounded.
[[nodiscard]] constexpr bool needs_bounded_net(net_property property) noexcept {
  using enum net_property;
  return property == k_bounded ||
         (property >= bcf && property <= reversible && property != simply_live);
}

} // namespace detail

inline constexpr auto all_properties = detail::properties_up_to<net_property::sound>();
/// Those that APT's examine_pn prints, in its order.
inline constexpr auto apt_properties = detail::properties_up_to<net_property::asymmetric_choice>();

[[nodiscard]] constexpr std::string_view property_name(net_property property) {
  return detail::property_names.at(static_cast<std::size_t>(property));
}

/// Throws an input_error that suggests the nearest name.
[[nodiscard]] inline net_property property_named(std::string_view name) {
  return static_cast<net_property>(detail::position_of(name, detail::property_names, "property"));
}

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/limits.hpp>
#include <pnslice/slice/criterion.hpp>
#include <pnslice/slice/engine.hpp>

#include <concepts>
#include <string_view>
#include <utility>

namespace pnslice {

/// What a policy's slices share with the net, besides that the net can do all that they can.
enum class preservation {
  /// No verdict; the slice is for understanding and debugging.
  nothing,
  /// The finite traces on the criterion, up to repetition: EF, AG and place bounds.
  reachability,
  /// The markings of the slice's places, in their order: any nesting of EF, AG and E(a U b).
  nested_reachability,
};

namespace detail {

/// The part of slicing_policy that compute_slice asks for. Leaving out the call lets the compiler
/// report the policy's own demands on the net, such as a marking.
template <class Policy>
concept described_policy = requires {
  { Policy::name } -> std::convertible_to<std::string_view>;
  { Policy::preserves } -> std::convertible_to<preservation>;
};

} // namespace detail

/// A policy has a static `name` and `preserves`, and turns a criterion into a `slice`, a type
/// derived from it, or an `answer` of either.
template <class Policy, class Net>
concept slicing_policy =
    net_structure<Net> && detail::described_policy<Policy> && std::invocable < const Policy&,
        slice_engine<Net>
&, const criterion& > ;

/// A policy whose slice is exactly `engine.backward(wanted, Policy::rule)`. It can run in a batch.
template <class Policy>
concept closure_policy = requires {
  { Policy::rule } -> std::convertible_to<backward_rule>;
};

/// Slices once. For many criteria, keep a `slice_engine` and call `policy(engine, wanted)`.
template <net_structure Net, detail::described_policy Policy>
[[nodiscard]] auto compute_slice(const Net& net, const criterion& wanted, const Policy& policy,
                                 limits bounds = {}) {
  slice_engine<Net> engine(net, std::move(bounds));
  return policy(engine, wanted);
}

} // namespace pnslice

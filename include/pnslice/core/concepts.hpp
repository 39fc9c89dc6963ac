// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

namespace pnslice {
namespace detail {

/// The callbacks that the concepts are checked with.
template <class... Arguments>
struct any_visitor {
  void operator()(Arguments... /*unused*/) const {}
};

} // namespace detail

/// A net that knows the arcs of each transition; `indexed_net` makes it a `net_structure`.
///
/// Each for_each calls `visit(place_id, token_count weight)` once per arc. Weights are at least 1,
/// and a place comes at most once in each list. A read arc is an input and an output.
template <class Net>
concept transition_arcs = requires(const Net& net, transition_id t,
                                   detail::any_visitor<place_id, token_count> visit) {
  { net.place_count() } -> std::convertible_to<std::size_t>;
  { net.transition_count() } -> std::convertible_to<std::size_t>;
  net.for_each_input(t, visit);
  net.for_each_output(t, visit);
  net.for_each_inhibitor(t, visit);
};

/// What the static slicers need: the input and output arcs also as seen from each place, through
/// `visit(transition_id, token_count weight)`.
template <class Net>
concept net_structure = transition_arcs<Net> &&
    requires(const Net& net, place_id p, detail::any_visitor<transition_id, token_count> visit) {
  net.for_each_producer(p, visit);
  net.for_each_consumer(p, visit);
};

template <class Net>
concept has_marking = requires(const Net& net, place_id p) {
  { net.initial_tokens(p) } -> std::convertible_to<token_count>;
};

/// What the dynamic slicers need.
template <class Net>
concept marked_net = net_structure<Net> && has_marking<Net>;

/// A net whose nodes have textual ids.
template <class Net>
concept named_net = transition_arcs<Net> && requires(const Net& net, place_id p, transition_id t) {
  { net.id(p) } -> std::convertible_to<std::string_view>;
  { net.id(t) } -> std::convertible_to<std::string_view>;
};

template <transition_arcs Net>
[[nodiscard]] auto places(const Net& net) {
  return detail::id_range<place_id>(net.place_count());
}

template <transition_arcs Net>
[[nodiscard]] auto transitions(const Net& net) {
  return detail::id_range<transition_id>(net.transition_count());
}

namespace detail {

/// A net that has worked out which transitions raise and lower each place.
template <class Net>
concept effect_indexed = requires(const Net& net, place_id p, any_visitor<transition_id> visit) {
  net.for_each_raiser(p, visit);
  net.for_each_lowerer(p, visit);
};

/// Specialised for a net that has also worked out what each transition changes.
template <class Net>
struct changes {};

template <class Net>
concept change_indexed = requires(const Net& net, place_id p) {
  changes<Net>::changers(net, p);
};

template <net_structure Net>
[[nodiscard]] bool may_have_inhibitors(const Net& net) {
  if constexpr (change_indexed<Net>)
    return net.has_inhibitors();
  else
    return true;
}

/// The textual id of a node, or one made from its number.
template <transition_arcs Net, dense_id Id>
[[nodiscard]] std::string id_text(const Net& net, Id node) {
  if constexpr (named_net<Net>)
    return std::string(net.id(node));
  else
    return (std::same_as<Id, place_id> ? 'p' : 't') + std::to_string(index(node));
}

} // namespace detail
} // namespace pnslice

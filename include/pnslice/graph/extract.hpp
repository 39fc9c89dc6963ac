// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/firing.hpp>
#include <pnslice/graph/net_builder.hpp>
#include <pnslice/graph/origin_map.hpp>
#include <pnslice/graph/subnet_view.hpp>

#include <concepts>
#include <string>
#include <utility>

namespace pnslice {

struct extracted_net {
  petri_net net;
  origin_map origin;
};

namespace detail {

template <transition_arcs Net, dense_id Id>
[[nodiscard]] auto info_or_id(const Net& net, Id node) {
  if constexpr (requires {
                  { net.info(node) } -> std::same_as<node_info>;
                })
    return net.info(node);
  else
    return id_text(net, node);
}

/// A builder that holds a copy of the net. `describe(node)` gives each node's id or node_info, and
/// `tokens(place)` the marking.
template <transition_arcs Net, class Describe, std::invocable<place_id> Tokens>
[[nodiscard]] net_builder copy_of(const Net& net, Describe describe, Tokens tokens) {
  net_builder builder;
  if constexpr (requires { builder.set_identity(net.id(), net.name()); })
    builder.set_identity(net.id(), net.name());
  for (const place_id p : places(net))
    builder.add_place(describe(p), tokens(p));
  for (const transition_id t : transitions(net)) {
    builder.add_transition(describe(t));
    net.for_each_input(t, [&](place_id p, token_count weight) { builder.add_arc(p, t, weight); });
    net.for_each_output(t, [&](place_id p, token_count weight) { builder.add_arc(t, p, weight); });
    net.for_each_inhibitor(
        t, [&](place_id p, token_count weight) { builder.add_inhibitor_arc(p, t, weight); });
  }
  return builder;
}

template <transition_arcs Net, class Describe>
requires has_marking<Net>
[[nodiscard]] net_builder copy_of(const Net& net, Describe describe) {
  return copy_of(net, describe, [&](place_id p) { return net.initial_tokens(p); });
}

template <transition_arcs Net>
requires has_marking<Net>
[[nodiscard]] net_builder copy_of(const Net& net) {
  return copy_of(net, [&](auto node) { return info_or_id(net, node); });
}

} // namespace detail

/// A net of a host's own type, which functions that need a `petri_net` copy first.
template <class Net>
concept foreign_net =
    transition_arcs<Net> && has_marking<Net> && !std::derived_from<Net, petri_net>;

/// A copy in which the nodes keep their numbers. Those without ids are called p0, t0 and so on.
template <foreign_net Net>
[[nodiscard]] petri_net to_petri_net(const Net& net) {
  return detail::copy_of(net).build();
}

/// Copies a slice into a net of its own, with ids, names and positions. Nodes of a net without ids
/// are called p0, t0 and so on, after their original numbers.
template <marked_net Net>
[[nodiscard]] extracted_net extract(const Net& net, const slice& kept) {
  origin_map origin;
  const auto copy = [&](const Net& from) {
    const subnet_view<Net> view(from, kept);
    origin = view.origin();
    net_builder builder =
        detail::copy_of(view, [&](auto node) { return detail::info_or_id(net, origin(node)); });
    if constexpr (requires { builder.set_identity(net.id(), net.name()); })
      builder.set_identity(net.id(), net.name());
    return std::move(builder).build();
  };
  if constexpr (std::same_as<Net, petri_net>)
    return {detail::drawn_net::derived(net, copy), std::move(origin)};
  else
    return {copy(net), std::move(origin)};
}

/// A copy of the net that starts from another marking.
[[nodiscard]] inline petri_net with_marking(const petri_net& net, const marking& tokens) {
  if (tokens.size() != net.place_count())
    throw input_error("the marking is not one of this net");
  petri_net copy = detail::drawn_net::derived(net, [&](const petri_net& from) {
    return detail::copy_of(
               from, [&](auto node) { return net.info(node); },
               [&](place_id p) { return tokens[index(p)]; })
        .build();
  });
  detail::place_units::pass_on(net, copy, [](place_id same) { return same; });
  return copy;
}

} // namespace pnslice

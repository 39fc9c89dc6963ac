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

/// Requires a builder that has the nodes of `net`, in the same order.
template <transition_arcs Net>
void copy_arcs(const Net& net, net_builder& builder) {
  for (const transition_id t : transitions(net)) {
    net.for_each_input(t, [&](place_id p, token_count weight) { builder.add_arc(p, t, weight); });
    net.for_each_output(t, [&](place_id p, token_count weight) { builder.add_arc(t, p, weight); });
    net.for_each_inhibitor(
        t, [&](place_id p, token_count weight) { builder.add_inhibitor_arc(p, t, weight); });
  }
}

template <transition_arcs Net, dense_id Id>
[[nodiscard]] auto info_or_id(const Net& net, Id node) {
  if constexpr (requires {
                  { net.info(node) } -> std::same_as<node_info>;
                })
    return net.info(node);
  else
    return id_text(net, node);
}

} // namespace detail

/// Copies a slice into a net of its own, with ids, names and positions. Nodes of a net without ids
/// are called p0, t0 and so on, after their original numbers.
template <marked_net Net>
[[nodiscard]] extracted_net extract(const Net& net, const slice& kept) {
  const subnet_view<Net> view(net, kept);
  net_builder builder;
  if constexpr (requires { builder.set_identity(net.id(), net.name()); })
    builder.set_identity(net.id(), net.name());
  for (const place_id p : kept.places)
    builder.add_place(detail::info_or_id(net, p), net.initial_tokens(p));
  for (const transition_id t : kept.transitions)
    builder.add_transition(detail::info_or_id(net, t));
  detail::copy_arcs(view, builder);
  return {std::move(builder).build(), view.origin()};
}

/// A copy of the net that starts from another marking.
[[nodiscard]] inline petri_net with_marking(const petri_net& net, const marking& tokens) {
  if (tokens.size() != net.place_count())
    throw input_error("the marking is not one of this net");
  net_builder builder(net.id(), net.name());
  for (const place_id p : places(net))
    builder.add_place(net.info(p), tokens[index(p)]);
  for (const transition_id t : transitions(net))
    builder.add_transition(net.info(t));
  detail::copy_arcs(net, builder);
  return std::move(builder).build();
}

} // namespace pnslice

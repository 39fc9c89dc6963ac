// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/core/run.hpp>
#include <pnslice/graph/features.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice {
namespace detail::colour {
struct model;

struct prepared_model;
} // namespace detail::colour

/// The number of one of a place's colours, from 0.
using colour_id = std::uint64_t;

/// A run with its bindings.
using coloured_run = run;

/// An immutable symmetric net; a `coloured_document` makes one. Copies share it, and so may
/// threads.
class coloured_net {
public:
  /// For readers. `nodes` has the ids, and `terms` the rest.
  PNSLICE_API coloured_net(const petri_net& nodes,
                           std::shared_ptr<const detail::colour::model> terms);

  /// The nodes with their ids, an arc of weight 1 wherever there is one, and all tokens without
  /// their colours. It is for naming nodes, as in formulas, and for drawing; not for firing.
  [[nodiscard]] PNSLICE_API const petri_net& shape() const noexcept;
  /// Sorts, guards and inscriptions in words, for drawing the shape.
  [[nodiscard]] PNSLICE_API net_features notes() const;

  [[nodiscard]] PNSLICE_API colour_id colour_count(place_id p) const;
  /// Such as `Queue(a;1)`, or just the id for a place with one colour.
  [[nodiscard]] PNSLICE_API std::string format_token(place_id p, colour_id colour) const;
  /// Such as `(x=a;y=1)`; empty for a transition without variables.
  [[nodiscard]] PNSLICE_API std::string format_binding(transition_id t,
                                                       const binding& values) const;
  /// Reads a list such as `Send(x=a;y=1),Reset`. Throws input_error.
  [[nodiscard]] PNSLICE_API coloured_run parse_run(std::string_view list) const;

  /// An upper bound on the transitions of the unfolding, which is often far too high.
  [[nodiscard]] PNSLICE_API std::uint64_t binding_bound() const noexcept;

private:
  friend detail::colour::prepared_model;

  std::shared_ptr<const detail::colour::prepared_model> prepared_;
};

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/colour/detail/impl/coloured_net.hpp>
#endif

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/graph/detail/check_arcs.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace pnslice {

/// Completes a net that stores its arcs per transition only, by indexing them per place.
///
/// A named host is referred to, and must outlive this unchanged; a temporary one, such as a small
/// wrapper, is moved in. The host's marking and ids, if it has them, show through.
template <class Host>
requires transition_arcs<std::remove_cvref_t<Host>>
class indexed_net {
  using host_type = std::remove_cvref_t<Host>;

public:
  /// Throws input_error if the host breaks the promises of `transition_arcs`.
  explicit indexed_net(Host host) : host_(std::forward<Host>(host)) {
    detail::check_arcs(host_);
    producers_ = by_place([&](transition_id t, auto visit) { host_.for_each_output(t, visit); });
    consumers_ = by_place([&](transition_id t, auto visit) { host_.for_each_input(t, visit); });
  }

  [[nodiscard]] std::size_t place_count() const { return host_.place_count(); }
  [[nodiscard]] std::size_t transition_count() const { return host_.transition_count(); }

  void for_each_input(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    host_.for_each_input(t, visit);
  }
  void for_each_output(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    host_.for_each_output(t, visit);
  }
  void for_each_inhibitor(transition_id t,
                          std::invocable<place_id, token_count> auto&& visit) const {
    host_.for_each_inhibitor(t, visit);
  }
  void for_each_producer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    for (const arc& each : producers_[index(p)])
      visit(each.transition, each.weight);
  }
  void for_each_consumer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    for (const arc& each : consumers_[index(p)])
      visit(each.transition, each.weight);
  }

  [[nodiscard]] token_count initial_tokens(place_id p) const requires has_marking<host_type> {
    return host_.initial_tokens(p);
  }
  template <dense_id Id>
  [[nodiscard]] decltype(auto) id(Id node) const requires named_net<host_type> {
    return host_.id(node);
  }

private:
  struct arc {
    transition_id transition;
    token_count weight;
  };

  template <class ForEachArc>
  [[nodiscard]] detail::jagged_array<arc> by_place(ForEachArc for_each_arc) const {
    return detail::jagged_array<arc>::grouped(place_count(), [&](auto emit) {
      for (const transition_id t : transitions(host_))
        for_each_arc(t, [&](place_id p, token_count weight) { emit(index(p), {t, weight}); });
    });
  }

  Host host_;
  detail::jagged_array<arc> producers_;
  detail::jagged_array<arc> consumers_;
};

template <class Host>
indexed_net(Host&&) -> indexed_net<Host>;

} // namespace pnslice

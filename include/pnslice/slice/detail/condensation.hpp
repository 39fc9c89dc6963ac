// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/core/detail/strong_components.hpp>
#include <pnslice/slice/engine.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace pnslice::detail {

/// The strongly connected components of what a backward rule follows. Its vertices are the places
/// (twice if the rule is directed: high, then low) and the transitions.
class condensation {
public:
  template <net_structure Net>
  condensation(slice_engine<Net>& engine, backward_rule rule)
      : places_(static_cast<std::uint32_t>(engine.net().place_count())),
        first_low_(rule.directed ? places_ : 0), first_transition_(first_low_ + places_) {
    const jagged_array<std::uint32_t> needs = dependencies(engine, rule);
    components_ = strong_components(needs);
    members_ = jagged_array<std::uint32_t>::grouped(components_.count, [&](auto emit) {
      for (std::uint32_t v = 0; v < needs.rows(); ++v)
        emit(components_.of[v], v);
    });
    std::vector<std::uint32_t> last_source(size(), ~std::uint32_t{0});
    for (std::uint32_t c = 0; c < size(); ++c) {
      last_source[c] = c;
      for (const std::uint32_t v : members_[c])
        for (const std::uint32_t w : needs[v])
          if (std::exchange(last_source[components_.of[w]], c) != c)
            successors_.push(components_.of[w]);
      successors_.end_row();
    }
  }

  [[nodiscard]] std::uint32_t size() const noexcept { return components_.count; }
  [[nodiscard]] std::uint32_t component_of(place_id p, direction way) const noexcept {
    return components_.of[vertex_of(p, way)];
  }
  /// Each has a lower number than `component`.
  [[nodiscard]] std::span<const std::uint32_t> successors(std::uint32_t component) const noexcept {
    return successors_[component];
  }

  template <class OnPlace, class OnTransition>
  void for_each_member(std::uint32_t component, OnPlace on_place,
                       OnTransition on_transition) const {
    for (const std::uint32_t v : members_[component]) {
      if (v >= first_transition_)
        on_transition(transition_id{v - first_transition_});
      else
        on_place(place_id{v < places_ ? v : v - places_});
    }
  }

private:
  [[nodiscard]] std::uint32_t vertex_of(place_id p, direction way) const noexcept {
    return index(p) + (way == direction::low ? first_low_ : 0);
  }

  template <net_structure Net>
  [[nodiscard]] jagged_array<std::uint32_t> dependencies(slice_engine<Net>& engine,
                                                         backward_rule rule) const {
    const Net& net = engine.net();
    jagged_array<std::uint32_t> needs;
    const auto need = [&](transition_id t, token_count /*weight*/ = 0) {
      needs.push(first_transition_ + index(t));
    };
    const auto add_places = [&](direction way) {
      for (const place_id p : places(net)) {
        if (includes(way, direction::high) && rule.high == backward_rule::suppliers::producers)
          net.for_each_producer(p, need);
        engine.for_each_changer(p, way, need);
        needs.end_row();
      }
    };
    add_places(rule.directed ? direction::high : direction::both);
    if (rule.directed)
      add_places(direction::low);
    for (const transition_id t : transitions(net)) {
      net.for_each_input(t, [&](place_id p, token_count /*weight*/) {
        needs.push(vertex_of(p, direction::high));
      });
      net.for_each_inhibitor(
          t, [&](place_id p, token_count /*weight*/) { needs.push(vertex_of(p, direction::low)); });
      needs.end_row();
    }
    return needs;
  }

  std::uint32_t places_;
  std::uint32_t first_low_;
  std::uint32_t first_transition_;
  components components_;
  jagged_array<std::uint32_t> members_;
  jagged_array<std::uint32_t> successors_;
};

} // namespace pnslice::detail

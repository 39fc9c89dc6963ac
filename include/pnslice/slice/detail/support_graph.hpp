// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/core/detail/local_numbering.hpp>
#include <pnslice/slice/engine.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace pnslice::detail {

/// The search for a precise slice as an AND/OR graph: a transition needs all its input places, and
/// a place needs one of its raisers, if it has any. Needs may be circular only through marked
/// places. Places are numbered first.
class support_graph {
public:
  using node = std::uint32_t;

  /// `live` is the llorens slice, and `goals` are places that its forward closure reaches.
  template <marked_net Net>
  support_graph(slice_engine<Net>& engine, const slice& live, const place_set& goals) {
    const Net& net = engine.net();
    const slice relevant = engine.backward(
        criterion(goals, direction::high), {.high = backward_rule::suppliers::raisers},
        [&](const dependency& link) {
          return link.way == direction::high && live.transitions.contains(link.transition);
        });
    places_.assign(relevant.places.begin(), relevant.places.end());
    transitions_.assign(relevant.transitions.begin(), relevant.transitions.end());
    const local_numbering<place_id> place_number(places_);
    const local_numbering<transition_id> transition_number(transitions_);

    for (const place_id p : places_) {
      marked_.push_back(net.initial_tokens(p) != 0);
      engine.for_each_changer(p, direction::high, [&](transition_id t) {
        if (relevant.transitions.contains(t))
          needs_.push(static_cast<node>(places_.size()) + transition_number(t));
      });
      needs_.end_row();
    }
    for (const transition_id t : transitions_) {
      net.for_each_input(t,
                         [&](place_id p, token_count /*weight*/) { needs_.push(place_number(p)); });
      needs_.end_row();
    }
    for (node v = 0; v < size(); ++v) // The result must not depend on the order of a host's arcs.
      std::ranges::sort(needs_[v]);
    serves_ = jagged_array<node>::grouped(size(), [&](auto emit) {
      for (node v = 0; v < size(); ++v)
        for (const node needed : needs_[v])
          emit(needed, v);
    });
    for (const place_id p : goals)
      goals_.push_back(place_number(p));
  }

  [[nodiscard]] std::size_t size() const noexcept { return places_.size() + transitions_.size(); }
  [[nodiscard]] bool is_place(node v) const noexcept { return v < places_.size(); }
  [[nodiscard]] bool is_marked(node v) const noexcept { return is_place(v) && marked_[v] != 0; }
  /// A transition's input places, or a place's raisers.
  [[nodiscard]] std::span<const node> needs(node v) const noexcept { return needs_[v]; }
  /// The nodes that have `v` among their needs.
  [[nodiscard]] std::span<const node> serves(node v) const noexcept { return serves_[v]; }
  [[nodiscard]] const std::vector<node>& goals() const noexcept { return goals_; }

  [[nodiscard]] slice to_slice(std::vector<node> nodes) const {
    std::ranges::sort(nodes);
    slice result;
    for (const node v : nodes) {
      if (is_place(v))
        result.places.insert(places_[v]);
      else
        result.transitions.insert(transitions_[v - places_.size()]);
    }
    return result;
  }

private:
  std::vector<place_id> places_;
  std::vector<transition_id> transitions_;
  std::vector<std::uint8_t> marked_;
  jagged_array<node> needs_;
  jagged_array<node> serves_;
  std::vector<node> goals_;
};

} // namespace pnslice::detail

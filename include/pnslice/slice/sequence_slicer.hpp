// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/mark_set.hpp>
#include <pnslice/core/firing.hpp>
#include <pnslice/slice/policy.hpp>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {

/// A slice, and a sequence of its transitions that fires both in it and in the net.
struct sequence_slice : slice {
  firing_sequence sequence;
};

/// Llorens, Oliver, Silva, Tamarit and Vidal (2008): the steps of one run that matter to the
/// criterion. Read from the end, the run keeps each step that moves a place the wanted way, and
/// that step's guards are then wanted too. No criterion place ends up with fewer tokens. Throws
/// firing_error if the run does not fire. Linear in the run.
struct sequence_slicer {
  static constexpr std::string_view name = "sequence";
  static constexpr preservation preserves = preservation::nothing;

  firing_sequence sequence;

  template <marked_net Net>
  [[nodiscard]] sequence_slice operator()(slice_engine<Net>& engine,
                                          const criterion& wanted) const {
    const Net& net = engine.net();
    detail::require_places_of(net, wanted.places());
    replay(net, sequence);

    detail::mark_set<place_id> high(net.place_count());
    detail::mark_set<place_id> low(net.place_count());
    for (const place_id p : wanted.places())
      high.insert(p);
    marking taken(net.place_count());
    marking given(net.place_count());
    const auto matters = [&](transition_id t) {
      bool helps = false;
      net.for_each_input(t, [&](place_id p, token_count weight) { taken[index(p)] = weight; });
      net.for_each_output(t, [&](place_id p, token_count weight) {
        given[index(p)] = weight;
        helps = helps || (weight > taken[index(p)] && high.contains(p));
      });
      net.for_each_input(t, [&](place_id p, token_count weight) {
        taken[index(p)] = 0;
        helps = helps || (weight > given[index(p)] && low.contains(p));
      });
      net.for_each_output(t, [&](place_id p, token_count /*weight*/) { given[index(p)] = 0; });
      return helps;
    };

    firing_sequence kept;
    for (auto step = sequence.rbegin(); step != sequence.rend(); ++step) {
      if (!matters(*step))
        continue;
      kept.push_back(*step);
      net.for_each_input(*step, [&](place_id p, token_count /*weight*/) { high.insert(p); });
      net.for_each_inhibitor(*step, [&](place_id p, token_count /*weight*/) { low.insert(p); });
    }
    std::ranges::reverse(kept);
    return {{high.take() | low.take(), transition_set(kept)}, kept};
  }
};

} // namespace pnslice

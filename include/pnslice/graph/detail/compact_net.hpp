// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/core/detail/local_numbering.hpp>
#include <pnslice/core/firing.hpp>
#include <pnslice/graph/slice.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A net laid out for searching its markings: each transition as guards and net effects, and the
/// reverse of both. Nodes are plain numbers.
struct compact_net {
  struct guard {
    std::uint32_t place;
    bool inhibits;
    token_count weight;

    [[nodiscard]] bool blocks(token_count tokens) const noexcept {
      return (tokens >= weight) == inhibits;
    }
  };
  struct change {
    std::uint32_t place;
    bool raises;
    token_count amount;

    [[nodiscard]] wide_int signed_amount() const noexcept {
      return raises ? wide_int{amount} : -wide_int{amount};
    }

    /// Throws search_stopped on overflow.
    [[nodiscard]] token_count applied_to(token_count tokens) const {
      if (raises && tokens > most_tokens - amount) [[unlikely]]
        throw search_stopped{{unknown::cause::overflow, "a place's tokens overflow 64 bits"}};
      return raises ? tokens + amount : tokens - amount;
    }
  };
  /// A guard or a change, as seen from its place.
  struct link {
    std::uint32_t transition;
    token_count weight;
  };

  marking initial;
  // By transition, in ascending order of place.
  jagged_array<guard> guards;
  jagged_array<change> changes;
  // By place.
  jagged_array<link> consumers;
  jagged_array<link> inhibited;
  jagged_array<link> raisers;
  jagged_array<link> lowerers;

  /// `kept` must hold the guards of its transitions. Its nodes are numbered in their order.
  template <marked_net Net>
  compact_net(const Net& net, const slice& kept) {
    const local_numbering<place_id> number({kept.places.begin(), kept.places.end()});
    for (const place_id p : kept.places)
      initial.push_back(net.initial_tokens(p));
    std::vector<change> flows;
    for (const transition_id t : kept.transitions) {
      flows.clear();
      net.for_each_input(t, [&](place_id p, token_count weight) {
        guards.push({number(p), false, weight});
        flows.push_back({number(p), false, weight});
      });
      net.for_each_inhibitor(t, [&](place_id p, token_count weight) {
        guards.push({number(p), true, weight});
      });
      net.for_each_output(t, [&](place_id p, token_count weight) {
        if (kept.places.contains(p))
          flows.push_back({number(p), true, weight});
      });
      finish_transition(flows);
    }
    consumers = by_place(guards, &guard::inhibits, false, &guard::weight);
    inhibited = by_place(guards, &guard::inhibits, true, &guard::weight);
    raisers = by_place(changes, &change::raises, true, &change::amount);
    lowerers = by_place(changes, &change::raises, false, &change::amount);
  }

  [[nodiscard]] std::uint32_t place_count() const noexcept {
    return static_cast<std::uint32_t>(initial.size());
  }
  [[nodiscard]] std::uint32_t transition_count() const noexcept {
    return static_cast<std::uint32_t>(guards.rows());
  }

  [[nodiscard]] bool is_enabled(const marking& tokens, std::uint32_t t) const noexcept {
    for (const guard& each : guards[t])
      if (each.blocks(tokens[each.place]))
        return false;
    return true;
  }

  /// For a cursor that need not know what is enabled.
  void forget_guards() {
    guards = jagged_array<guard>::grouped(transition_count(), [](auto /*emit*/) {});
    consumers = inhibited = jagged_array<link>::grouped(place_count(), [](auto /*emit*/) {});
  }

private:
  void finish_transition(std::vector<change>& flows) {
    guards.end_row();
    std::ranges::sort(guards[guards.rows() - 1], {},
                      [](const guard& g) { return std::pair(g.place, g.inhibits); });
    std::ranges::sort(flows, {}, [](const change& c) { return std::pair(c.place, c.raises); });
    for (std::size_t i = 0; i < flows.size(); ++i) {
      change effect = flows[i];
      if (i + 1 < flows.size() && flows[i + 1].place == effect.place) {
        const token_count given = flows[++i].amount;
        effect.raises = given > effect.amount;
        effect.amount = effect.raises ? given - effect.amount : effect.amount - given;
      }
      if (effect.amount != 0)
        changes.push(effect);
    }
    changes.end_row();
  }

  template <class Arc>
  [[nodiscard]] jagged_array<link> by_place(const jagged_array<Arc>& arcs, bool Arc::*kind,
                                            bool wanted, token_count Arc::*weight) const {
    return jagged_array<link>::grouped(place_count(), [&](auto emit) {
      for (std::uint32_t t = 0; t < arcs.rows(); ++t)
        for (const Arc& arc : arcs[t])
          if (arc.*kind == wanted)
            emit(arc.place, {t, arc.*weight});
    });
  }
};

} // namespace pnslice::detail

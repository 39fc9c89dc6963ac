// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/core/detail/local_numbering.hpp>
#include <pnslice/graph/slice.hpp>
#include <pnslice/slice/detail/input_sets.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace pnslice::detail {

/// Transitions whose input places Yu's walk has all reached, but not yet as one set. A set is
/// complete once it shares a place with a reached node, and the rest of it is reached or empty.
class waiting_sets {
public:
  /// `reached` may grow between calls, within the closure.
  waiting_sets(const input_sets& reached, const slice& closure,
               const local_numbering<place_id>& place_number)
      : reached_(&reached), place_number_(&place_number), by_place_(closure.places.size()) {
    const std::size_t most = closure.transitions.size();
    transitions_.reserve(most);
    inputs_.reserve(most, 4 * most);
  }

  void add(transition_id t, place_list inputs) {
    transitions_.push_back(t);
    for (const place_id p : inputs) // For so few, this is faster than a block copy.
      inputs_.push(p);
    inputs_.end_row();
  }

  /// Removes those that are now complete, and returns them.
  [[nodiscard]] PNSLICE_API std::vector<transition_id> take_complete();

private:
  using entry = std::uint32_t;
  enum class state : std::uint8_t { waiting, to_test, taken };

  struct sets_at_place {
    std::vector<input_sets::number> reached;
    /// A bit for each of those, modulo 64.
    std::uint64_t signature = 0;
    std::vector<entry> waiting;
  };

  [[nodiscard]] sets_at_place& at(place_id p) { return by_place_[(*place_number_)(p)]; }
  [[nodiscard]] PNSLICE_API std::vector<entry> overlapping_new_sets();
  [[nodiscard]] PNSLICE_API bool may_share_two(place_list places);
  [[nodiscard]] PNSLICE_API bool is_complete(place_list places);
  [[nodiscard]] PNSLICE_API bool one_place_completes(place_list places) const;
  [[nodiscard]] PNSLICE_API bool rest_is_reached(place_list places, place_list removed);

  const input_sets* reached_;
  const local_numbering<place_id>* place_number_;
  std::vector<sets_at_place> by_place_;
  std::vector<transition_id> transitions_;
  jagged_array<place_id> inputs_;
  /// Of the entries that have been tested. Only those before `listed_` are in `by_place_`.
  std::vector<state> states_;
  entry listed_ = 0;
  /// For each reached set in `by_place_`, the last test that met it.
  std::vector<std::uint64_t> last_met_;
  std::uint64_t test_number_ = 0;
  std::vector<place_id> rest_;
};

} // namespace pnslice::detail

#ifndef PNSLICE_COMPILED
#include <pnslice/slice/detail/impl/waiting_sets.hpp>
#endif

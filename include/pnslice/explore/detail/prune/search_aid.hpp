// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/store/navigator.hpp>

#include <cstdint>
#include <span>

namespace pnslice::detail {

/// Spares a search for a goal some markings or edges. As it is, it spares none.
class search_aid {
public:
  search_aid() = default;
  search_aid(const search_aid&) = delete;
  search_aid& operator=(const search_aid&) = delete;
  virtual ~search_aid() = default;

  /// What to fire on a state's first visit, of the transitions that would be enough.
  virtual std::span<const std::uint32_t> moves(std::uint32_t /*state*/, const cursor& /*here*/,
                                               std::span<const std::uint32_t> enough) {
    return enough;
  }

  virtual std::span<const std::uint32_t> successors(navigator& states,
                                                    std::span<const std::uint32_t> transitions) {
    return states.successors(transitions);
  }

  struct revisit {
    std::uint32_t state;
    std::span<const std::uint32_t> transitions;
  };
  /// Whether some transitions have to be fired after all, in a state that has been visited.
  [[nodiscard]] virtual bool has_revisit() const noexcept { return false; }
  virtual revisit take_revisit() { return {}; }

  /// The run of the net that a path through the stored markings stands for.
  virtual firing_sequence run_along(firing_sequence path) { return path; }
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/coloured_net.hpp>
#include <pnslice/core/limits.hpp>
#include <pnslice/logic/formula.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace pnslice {

/// The token game on a coloured net, however large its unfolding would be. Where a limit is
/// reached, `play_at_random` ends early and the others throw `error`.
class coloured_game {
public:
  PNSLICE_API explicit coloured_game(const coloured_net& net, std::uint64_t seed = 0,
                                     limits bounds = {});
  PNSLICE_API ~coloured_game();
  coloured_game(const coloured_game&) = delete;
  coloured_game& operator=(const coloured_game&) = delete;

  /// Throws an input_error for the first step that is not enabled; those before it have fired.
  PNSLICE_API void play(const coloured_run& steps);
  /// Each enabled transition is as likely, with one of its enabled bindings.
  PNSLICE_API coloured_run play_at_random(std::uint64_t most_steps);

  /// In ascending order. Of more than `most`, it gives any so many.
  [[nodiscard]] PNSLICE_API std::vector<binding> enabled_bindings(transition_id t,
                                                                  std::size_t most);

  /// For a formula without temporal operators over the net's shape.
  [[nodiscard]] PNSLICE_API bool holds(const formula& condition);
  /// In ascending order of colour.
  [[nodiscard]] PNSLICE_API std::vector<std::pair<colour_id, token_count>> tokens(place_id p) const;

private:
  struct state;
  std::unique_ptr<state> state_;
};

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/colour/detail/impl/coloured_game.hpp>
#endif

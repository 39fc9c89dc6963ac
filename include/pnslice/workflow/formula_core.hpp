// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/workflow/check_model.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {

enum class core_kind {
  /// The transitions of one run that shows the verdict, with their guards.
  run,
  /// A subnet that lacks some guards, and so can do more than the net, yet cannot do otherwise.
  proof,
  /// For a bound: a run that reaches it, and a proof that nothing exceeds it.
  both,
  /// Only the slice that is sound for the formula.
  slice,
  net
};

[[nodiscard]] constexpr std::string_view core_kind_name(core_kind kind) {
  return std::array{"run", "proof", "both", "slice", "net"}.at(static_cast<std::size_t>(kind));
}

/// A subnet that has a formula's verdict, for a reason that carries over to the net. It holds the
/// nodes that the formula names.
struct formula_core : slice {
  core_kind kind = core_kind::net;
  /// If it is unknown, the core is the sound slice or the net.
  answer<pnslice::verdict> verdict = unknown{};
  /// For `run` and `both`. It fires in the core and in the net.
  std::optional<run> steps{};
  /// Why the verdict carries over, or why the core is no smaller.
  std::string basis{};
  /// Where the run ends, or what the proof rests on. An invariant's nodes are its places.
  std::vector<reason> reasons{};
  /// If the run ends in a deadlock: places that between them block every transition of the net.
  place_set blockers{};
  /// For a coloured net whose unfolding is small: the colours of its places that matter.
  std::vector<std::pair<place_id, colour_id>> colours{};
};

/// How much may go into making a core small, roughly in arcs visited: about a second. Finding the
/// verdict comes on top.
inline constexpr std::uint64_t usual_core_work = 100'000'000;

} // namespace pnslice

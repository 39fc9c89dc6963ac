// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>

#include <optional>

namespace pnslice {

/// Why a slicer left a node out. "Relevant" nodes are those that the criterion depends on.
enum class exclusion {
  /// The transition has nothing to do with a relevant place, or the place guards no transition.
  unrelated,
  /// The place guards no relevant transition. `other` is one that it guards, and the next step.
  guards_irrelevant,
  /// The transition needs the relevant place `other`, and changes none.
  only_reads,
  /// The transition moves `other` only the way that does not help.
  wrong_direction,
  /// No token reaches the place, or the transition's input `other`.
  unreached,
  /// Each of its ways to the criterion has a transition that never fires, such as `other`.
  leads_to_dead,
  /// It is relevant, and this slicer keeps only some of the ways to the criterion.
  not_needed,
  /// For `impact`: no chain of dependencies leads to it from the criterion.
  unaffected,
  /// It matters only through time, a priority or a guard, and this slicer ignores those.
  ignored_feature,
};

struct exclusion_step {
  node_id node;
  exclusion cause;
  std::optional<node_id> other{};

  friend bool operator==(const exclusion_step&, const exclusion_step&) = default;
};

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/firing/detail/firing_rule.hpp>

#include <optional>
#include <vector>

namespace pnslice::detail {

/// By place of a timed-arc net: whether its tokens may be dropped once they are past all constants,
/// as then nothing can take them or sees them. None may, unless the places that are `counted` are
/// given.
[[nodiscard]] inline std::vector<bool>
places_with_spent_tokens(const firing_rule& rule, const std::optional<place_set>& counted) {
  std::vector<bool> found(rule.net().place_count());
  for (const place_id p : places(rule.net()))
    found[index(p)] = counted && !counted->contains(p) && rule.times.horizons[index(p)].greater() &&
                      rule.steps.has_only_plain_arcs(p);
  for (const transition_id t : transitions(rule.net()))
    for (const time_rule::aged_arc& each : rule.times.inputs[index(t)])
      if (rule.steps.has(t) && !each.ages.most)
        found[each.from] = false;
  return found;
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/reduce/builtin_rules.hpp>

namespace pnslice {

/// Those that may decide the formula come first, then those that remove the most for their cost.
PNSLICE_API std::vector<any_rule> builtin_rules() {
  using namespace rules;
  return {initial_conditions{},
          dead_transitions{},
          constant_conditions{},
          slicing{},
          parallel_places{},
          duplicate_transitions{},
          free_cycles{},
          only_first_step{},
          constant_places{},
          never_blocking_places{},
          no_effect_transitions{},
          forced_initial_steps{},
          post_agglomeration{},
          pre_agglomeration{},
          free_agglomeration{},
          choice_agglomeration{},
          impossible_conditions{},
          implied_conditions{},
          transitions_past_the_goal{},
          dominated_transitions{},
          shortcut_transitions{},
          implicit_places{},
          impossible_transitions{},
          hopeless_transitions{}};
}

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/reduce/detail/rule_list.hpp>
#include <pnslice/reduce/rule.hpp>
#include <pnslice/reduce/rules/choice_agglomeration.hpp>
#include <pnslice/reduce/rules/constant_conditions.hpp>
#include <pnslice/reduce/rules/constant_places.hpp>
#include <pnslice/reduce/rules/dead_transitions.hpp>
#include <pnslice/reduce/rules/dominated_transitions.hpp>
#include <pnslice/reduce/rules/duplicate_transitions.hpp>
#include <pnslice/reduce/rules/forced_initial_steps.hpp>
#include <pnslice/reduce/rules/free_agglomeration.hpp>
#include <pnslice/reduce/rules/free_cycles.hpp>
#include <pnslice/reduce/rules/hopeless_transitions.hpp>
#include <pnslice/reduce/rules/implicit_places.hpp>
#include <pnslice/reduce/rules/implied_conditions.hpp>
#include <pnslice/reduce/rules/impossible_conditions.hpp>
#include <pnslice/reduce/rules/impossible_transitions.hpp>
#include <pnslice/reduce/rules/initial_conditions.hpp>
#include <pnslice/reduce/rules/never_blocking_places.hpp>
#include <pnslice/reduce/rules/no_effect_transitions.hpp>
#include <pnslice/reduce/rules/only_first_step.hpp>
#include <pnslice/reduce/rules/parallel_places.hpp>
#include <pnslice/reduce/rules/post_agglomeration.hpp>
#include <pnslice/reduce/rules/pre_agglomeration.hpp>
#include <pnslice/reduce/rules/shortcut_transitions.hpp>
#include <pnslice/reduce/rules/slicing.hpp>
#include <pnslice/reduce/rules/transitions_past_the_goal.hpp>

#ifndef PNSLICE_COMPILED
#include <pnslice/reduce/detail/impl/builtin_rules.hpp>
#endif

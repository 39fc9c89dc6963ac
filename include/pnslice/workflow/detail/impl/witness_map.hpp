// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/short_run.hpp>
#include <pnslice/core/lookup.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/workflow/detail/map_reader.hpp>
#include <pnslice/workflow/witness_map.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {

PNSLICE_API std::string
format_witness_map(const petri_net& original, const formula& f, const reduced_net& small,
                   const checking_task& task,
                   const std::function<std::string(transition_id)>& step_of,
                   const std::function<std::string(transition_id)>& spelling_of) {
  return detail::map_writer(original, small.origin, step_of, spelling_of).write(f, task);
}

PNSLICE_API lifted_run lift_witness(std::string_view map, const std::string& file_name,
                                    std::string_view witness,
                                    std::optional<std::string_view> cycle) {
  const detail::stored_map stored(map, file_name);
  const petri_net& net = stored.original;
  const auto reduced_run = [&](std::string_view list) {
    firing_sequence run = parse_sequence(stored.task, list, node_naming::ids);
    std::erase_if(run, [&](transition_id t) { return index(t) >= stored.reduced_transitions; });
    return run;
  };
  const auto names = [&](const firing_sequence& run) {
    std::vector<std::string> all;
    for (const transition_id t : run)
      all.emplace_back(net.id(t));
    return all;
  };
  try {
    if (cycle) {
      if (auto lasso = stored.way_back.lasso(net, reduced_run(witness), reduced_run(*cycle))) {
        lifted_run lifted{names(lasso->first), names(lasso->second), {}, stored.spellings};
        lasso->first.insert(lasso->first.end(), lasso->second.begin(), lasso->second.end());
        static_cast<void>(replay(net, lasso->first));
        return lifted;
      }
    } else if (auto run = stored.way_back.witness(net, reduced_run(witness))) {
      if (!stored.goal)
        return {.witness = names(*run), .spellings = stored.spellings};
      *run = detail::shortened(net, *stored.goal, std::move(*run));
      lifted_run lifted{.witness = names(*run), .spellings = stored.spellings};
      if (!holds_in(net, replay(net, *run), *stored.goal))
        lifted.warnings.emplace_back("the run can be fired, but does not reach the formula's goal");
      return lifted;
    }
  } catch (const firing_error& failure) {
    throw input_error(std::string("that is no run of the reduced net: in the original, ") +
                      failure.what());
  }
  throw input_error("in the original net, the run has over 2^22 steps or overflows a place");
}

} // namespace pnslice

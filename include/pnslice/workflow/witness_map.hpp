// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/io/task.hpp>
#include <pnslice/reduce/reduced_net.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice {

/// The text of `map.json`, the way back from a task that `format_task` has made of a reduced net.
/// It holds all that it needs of the original. `step_of` says what to call the original's
/// transitions, if not by id, and `spelling_of` how to type those steps, if not as `node_speller`
/// spells the id.
[[nodiscard]] PNSLICE_API std::string
format_witness_map(const petri_net& original, const formula& f, const reduced_net& small,
                   const checking_task& task,
                   const std::function<std::string(transition_id)>& step_of = {},
                   const std::function<std::string(transition_id)>& spelling_of = {});

/// A run of the original net, by the names of its steps.
struct lifted_run {
  std::vector<std::string> witness;
  std::optional<std::vector<std::string>> cycle{};
  /// Show them to the user.
  std::vector<std::string> warnings{};
  /// How to type a step that would not read back as it is, such as "id:T3" for "T3".
  std::map<std::string, std::string> spellings{};
};

/// Turns another checker's run on the task, given as lists such as "t1,t2", into a run of the
/// original net. A malformed map, or a run that cannot be fired, throws input_error.
[[nodiscard]] PNSLICE_API lifted_run
lift_witness(std::string_view map, const std::string& file_name, std::string_view witness,
             std::optional<std::string_view> cycle = std::nullopt);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/workflow/detail/impl/witness_map.hpp>
#endif

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/format.hpp>
#include <pnslice/logic/formula.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace pnslice {

/// A net and a formula, as the two files that another checker takes.
struct checking_task {
  struct file {
    std::string name;
    std::string text;
  };
  file model;
  file formula;
  /// Where the other checker may fail or be wrong all the same. Show them to the user.
  std::vector<std::string> warnings{};
  /// The ids in the model: the net's transitions in their order, and then those that were added.
  std::vector<std::string> transitions{};
  /// Further files for the folder, such as a `map.json`.
  std::vector<file> others{};
};

/// The net with only such ids as a file of this format, and a formula about it, can hold. Other
/// tools do not read our annotations, so a formula must use these. A renamed node without a name
/// gets its old id for one. The nodes keep their numbers.
[[nodiscard]] PNSLICE_API petri_net with_writable_ids(const petri_net& net, net_format format);

/// Files from which verifypn and other tools of the contest (`pnml`), or LoLA (`lola`), get our
/// verdict. They may have a few more nodes and operators to that end. What those tools would
/// misread throws input_error.
[[nodiscard]] PNSLICE_API checking_task format_task(const petri_net& net,
                                                    const named_formula& asked,
                                                    net_format format = net_format::pnml);

/// Replaces all its files in the folder, or throws output_error and replaces none. Where the folder
/// has a `map.json`, the files of the earlier task go.
PNSLICE_API void write_task(const checking_task& task, const std::filesystem::path& folder);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/io/detail/impl/task.hpp>
#endif

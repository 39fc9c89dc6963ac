// SPDX-License-Identifier: BSL-1.0
#include "common/json.hpp"
#include "pn_tools/commands.hpp"

#include <pnslice/io/files.hpp>
#include <pnslice/workflow/witness_map.hpp>

#include <fmt/ranges.h>

#include <filesystem>
#include <string>
#include <vector>

namespace pn_tools {

void lift(const lift_request& asked) {
  const std::filesystem::path file = std::filesystem::path(asked.folder) / "map.json";
  const pnslice::lifted_run run =
      pnslice::lift_witness(pnslice::read_bytes(file), file.string(), asked.witness, asked.cycle);
  cli::warn_all(run.warnings);
  std::vector<cli::json::member> members{{"witness", cli::json::array(run.witness)}};
  const auto line_of = [&](std::vector<std::string> steps) {
    for (std::string& step : steps)
      if (const auto spelling = run.spellings.find(step); spelling != run.spellings.end())
        step = spelling->second;
    return pnslice::detail::one_line(fmt::format("{}", fmt::join(steps, ","))) + '\n';
  };
  if (run.cycle)
    members.emplace_back("cycle", cli::json::array(*run.cycle));

  cli::print(asked.json ? cli::with_warnings(members).text() + '\n'
                        : line_of(run.witness) + (run.cycle ? line_of(*run.cycle) : ""));
}

} // namespace pn_tools

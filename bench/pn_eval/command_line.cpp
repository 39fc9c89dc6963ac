// SPDX-License-Identifier: BSL-1.0
#include "common/arguments.hpp"
#include "pn_eval/commands.hpp"

#include <thread>

namespace pn_eval {

int run_command(int argc, char** argv) {
  request asked;
  asked.jobs = std::max(std::thread::hardware_concurrency(), 1U);
  CLI::App app("Compares all slicers on a folder of nets: what they leave, how fast, and what they "
               "preserve.",
               "pn_eval");
  app.require_subcommand(0, 1);

  app.add_option("FOLDER", asked.folder, "The nets in it and below it");
  auto* given =
      app.add_option("--criteria", asked.criteria_file, "Lines of a net's name, a tab and P1,P2")
          ->type_name("FILE.tsv");
  app.add_option("--count", asked.random_criteria,
                 "Else this many random criteria per net; 20 by default")
      ->type_name("N")
      ->check(cli::number_within(1, 1e6))
      ->excludes(given);
  app.add_option("--seed", asked.seed, "For those")->type_name("N")->check(cli::whole_number());
  app.add_option("--algorithms", asked.algorithms, "All by default")
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--properties", asked.properties, "All by default; or none")
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--output", asked.output,
                 "evaluation/ by default. A second run goes on from what is there")
      ->type_name("DIR");
  app.add_option("--shard", asked.shard, "Do only the I-th of N parts, for a later merge")
      ->type_name("I/N");
  const auto add_resources = [&](CLI::App& command) {
    command.add_option("--jobs", asked.jobs, "Threads; one per core by default")
        ->type_name("N")
        ->check(cli::number_within(1, 4096));
    cli::add_limit_options(command, asked.limits);
  };
  add_resources(app);

  std::vector<std::string> folders;
  CLI::App& merging = *app.add_subcommand("merge", "Report on the shards in some folders");
  std::optional<std::string> merged;
  merging.add_option("--output", merged, "The first DIR by default")->type_name("DIR");
  merging.add_option("DIR", folders, "The shards' --output")->required();
  CLI::App& saving = *app.add_subcommand(
      "savings", "Measure what slicing, reduction and stubborn sets save in checking");
  saving.add_option("INSTANCE", folders, "Folders of the Model Checking Contest")->required();
  add_resources(saving);
  app.footer(
      "The time limit is 5 s by default.\n\nExample:\n  pn_eval examples/nets --output evaluation");
  if (!cli::parse_arguments(app, argc, argv))
    return 0;
  cli::require_subcommand_first(app);
  if (asked.output.empty() || merged == "")
    throw pnslice::input_error("--output needs the name of a folder");
  if (merging.parsed())
    merge(folders, merged.value_or(folders[0]));
  else if (saving.parsed())
    measure_savings(folders, asked);
  else if (asked.folder.empty())
    throw pnslice::input_error("give a FOLDER of nets; see --help");
  else
    evaluate(asked);
  return 0;
}

} // namespace pn_eval

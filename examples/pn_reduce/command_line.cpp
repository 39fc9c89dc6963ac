// SPDX-License-Identifier: BSL-1.0
#include "common/arguments.hpp"
#include "pn_reduce/tasks.hpp"

namespace pn_reduce {

int run_command(int argc, char** argv) {
  request asked;
  CLI::App app("Shrinks a net for a formula, and writes both for any other checker.", "pn_reduce");
  cli::add_net_options(app, asked.source);
  cli::add_formula_options(app, asked.formulas);
  app.add_option("--examination", asked.examination,
                 "ReachabilityDeadlock, OneSafe, QuasiLiveness, Liveness or StableMarking")
      ->type_name("NAME")
      ->excludes("FORMULA")
      ->excludes("--formulas");
  app.add_option("--output", asked.output,
                 "Gets a folder for each formula; output/ beside the net by default")
      ->type_name("DIR");
  app.add_option("--format", asked.format, "pnml (the default), lola or none")->type_name("F");
  app.add_flag("--json", asked.json, "Report in JSON");
  cli::add_effort_option(app, asked.effort);
  cli::add_limit_options(app, asked.limits);
  app.footer("Example:\n  pn_reduce examples/nets/pn_example.pnml 'EF P9 > 1' --output reduced");
  if (!cli::parse_arguments(app, argc, argv))
    return 0;
  if (!asked.formulas.is_given() && !asked.examination)
    throw pnslice::input_error("give a FORMULA, --formulas or --examination; see --help");
  write_tasks(asked);
  return 0;
}

} // namespace pn_reduce

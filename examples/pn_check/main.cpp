// SPDX-License-Identifier: BSL-1.0
#include "common/arguments.hpp"
#include "pn_check/checks.hpp"

int main(int argc, char** argv) {
  return cli::run_program("pn_check", [&] {
    pn_check::request asked;
    CLI::App app("Checks CTL formulas, bounds and the Model Checking Contest's examinations.",
                 "pn_check");
    cli::add_net_options(app, asked.source);
    auto* formula = app.add_option("FORMULA", asked.formula, "A formula in LoLA's syntax");
    auto* file = app.add_option("--formulas", asked.formula_file, "A property set of the contest")
                     ->type_name("FILE.xml")
                     ->excludes(formula);
    app.add_option("--only", asked.only, "Check just this formula of the set")
        ->type_name("ID")
        ->needs(file);
    app.add_option(
           "--examination", asked.examination,
           "StateSpace, ReachabilityDeadlock, OneSafe, QuasiLiveness, Liveness or StableMarking")
        ->type_name("NAME")
        ->excludes(formula)
        ->excludes(file);
    app.add_flag("--witness", asked.witness,
                 "Print a firing sequence that shows the verdict, where there is one");
    app.add_flag("--json", asked.json, "Report in JSON");
    app.add_flag_callback(
        "--no-reduce", [&] { asked.reduce = false; }, "Do not slice first");
    app.add_flag_callback(
        "--no-stubborn", [&] { asked.checkers.search.stubborn_sets = false; },
        "Do not use stubborn sets");
    app.add_flag_callback(
        "--no-walks", [&] { asked.checkers.search.random_walks = false; },
        "Do not take random walks");
    app.add_flag("--bloom", asked.checkers.search.bloom_filter,
                 "Only look for witnesses, with a Bloom filter in place of the exact store");
    app.add_option("--seed", asked.checkers.search.seed, "For the random walks")->type_name("N");
    cli::add_checker_options(app, asked.checkers);
    cli::add_limit_options(app, asked.limits);
    app.footer(
        "Example:\n  pn_check examples/nets/pn_example.pnml 'EF (P6 > 0 AND P9 > 0)' --witness");
    if (!cli::parse_arguments(app, argc, argv))
      return 0;
    if (!asked.formula && !asked.formula_file && !asked.examination)
      throw pnslice::input_error("give a FORMULA, --formulas or --examination; see --help");
    run_checks(asked);
    return 0;
  });
}

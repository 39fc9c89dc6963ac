// SPDX-License-Identifier: BSL-1.0
#include "common/arguments.hpp"
#include "pn_prop/properties.hpp"

#include <filesystem>

namespace pn_prop {

namespace {

/// Whether a second argument, with no third, is a net and not a list of properties.
bool names_a_net(const std::string& argument) {
  std::error_code ignored;
  return argument == "-" || std::filesystem::is_regular_file(argument, ignored) ||
         (!pnslice::detail::contains(argument, "lola:") &&
          argument.find_first_of("(<>=") == std::string::npos &&
          argument.find_first_of("./") != std::string::npos);
}

} // namespace

int run_command(int argc, char** argv) {
  request asked;
  CLI::App app("Prints the properties of a Petri net, or compares those of two.", "pn_prop");
  cli::add_net_options(app, asked.source);
  app.add_option("OTHER", asked.other_path, "A net to compare with, such as a slice");
  app.add_option(
      "PROPERTIES", asked.properties,
      "APT's keys, siphons, traps, deadlock_free, p_invariants, t_invariants,\ndead_transitions, "
      "sound or formulas, with commas; by default APT's 31 keys");
  app.add_flag("--witness", asked.witness, "For one net, show why a property fails");
  app.add_flag("--json", asked.json, "Report in JSON");
  cli::add_checker_options(app, asked.checkers);
  cli::add_limit_options(app, asked.limits);
  app.footer("Example:\n  pn_prop net.pnml output/net_1.pnml 'conflict_free,EF DEADLOCK'");
  if (!cli::parse_arguments(app, argc, argv))
    return 0;
  if (asked.other_path && !asked.properties && !names_a_net(*asked.other_path))
    asked.properties = std::exchange(asked.other_path, std::nullopt);
  asked.other_path ? compare(asked) : examine(asked);
  return 0;
}

} // namespace pn_prop

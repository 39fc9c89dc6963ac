// SPDX-License-Identifier: BSL-1.0
#include "common/arguments.hpp"
#include "pn_web/actions.hpp"
#include "pn_web/server.hpp"

#include <pnslice/external/process.hpp>

namespace pn_web {
namespace {

std::filesystem::path own_program(const char* called_as) {
  // Unlike a name, this link stays right when the file is replaced while we run.
  if (std::error_code missing; std::filesystem::exists("/proc/self/exe", missing))
    return "/proc/self/exe";
  if (const auto found = pnslice::find_program(called_as))
    return *found;
  throw pnslice::error("cannot find this program's own file, which its workers run");
}

} // namespace

int run_command(int argc, char** argv) {
  settings chosen;
  std::optional<std::string> action;
  CLI::App app("Serves a page on which to slice, check and play Petri nets.", "pn_web");
  app.add_option("--port", chosen.port, "8080 by default; 0 picks a free one")
      ->type_name("N")
      ->check(cli::number_within(0, 65'535));
  app.add_option("--host", chosen.host,
                 "127.0.0.1 by default; whoever can reach it can use the page")
      ->type_name("ADDRESS");
  app.add_option("--timeout", chosen.seconds, "Time limit for each request; 20 by default")
      ->type_name("SECONDS")
      ->check(cli::number_within(1e-3, 1e6));
  app.add_option("--memory", chosen.mebibytes, "Memory limit for each request; 1024 by default")
      ->type_name("MIB")
      ->check(cli::number_within(64.0, 1e9));
  app.add_option("--upload", chosen.upload_mebibytes, "Size limit of a request; 64 by default")
      ->type_name("MIB")
      ->check(cli::number_within(1.0, 256.0));
  app.add_option("--worker", action)->group(""); // Hidden: how the server calls this program.
  app.footer("Example:\n  pn_web --port 0");
  if (!cli::parse_arguments(app, argc, argv))
    return 0;
  if (chosen.host.empty())
    throw pnslice::input_error("--host needs an address");
  if (action)
    return work(*action, chosen);
  chosen.program = own_program(argv[0]);
  serve(chosen);
  return 0;
}

} // namespace pn_web

// SPDX-License-Identifier: BSL-1.0
#include "common/arguments.hpp"
#include "pn_tools/commands.hpp"

namespace pn_tools {

namespace {

void add_export_options(CLI::App& command, export_request& asked, const std::string& formats) {
  cli::add_net_options(command, asked.source);
  command.add_option("OUT", asked.output, "The file to write; - is stdout")->required();
  command.add_option("--format", asked.format, formats + "; by OUT's extension if left out")
      ->type_name("F");
  cli::add_limit_options(command, asked.limits);
}

} // namespace

int run_command(int argc, char** argv) {
  CLI::App app("Converts, draws and explores Petri nets.", "pn_tools");
  app.require_subcommand(1);

  export_request conversion;
  CLI::App& convert = *app.add_subcommand("convert", "Write the net in another format");
  add_export_options(convert, conversion,
                     "pnml, pipe, lola, apt, net, dot or a format of Graphviz");
  convert.footer("Example:\n  pn_tools convert model.pnml model.lola");

  draw_request drawing;
  CLI::App& draw =
      *app.add_subcommand("draw", "Draw the net, a slice over it, or its dependency graph");
  add_export_options(draw, drawing, "dot or a format of Graphviz");
  auto* criterion =
      draw.add_option("--criterion", drawing.criterion, "Places to highlight")->type_name("P1,P2");
  auto* algorithm = draw.add_option("--algorithm", drawing.algorithm,
                                    "Show this slice in colour, and the rest in grey")
                        ->type_name("NAME")
                        ->needs(criterion);
  draw.add_flag("--sdg", drawing.sdg, "Draw Yu's structural dependency graph")->excludes(algorithm);
  draw.add_flag("--positions", drawing.use_positions, "Keep the file's own layout, if it has one");
  draw.footer("Example:\n  pn_tools draw examples/nets/pn_example.pnml slice.svg --criterion "
              "P6,P9 --algorithm yu");

  states_request exploring;
  CLI::App& states = *app.add_subcommand("states", "Build the state space, and report its size");
  cli::add_net_options(states, exploring.source);
  states
      .add_option("--profile", exploring.profile,
                  "What to keep: kts, lts, ks, rsf, rsd or rs;\nkts with --output, else rs")
      ->type_name("NAME");
  auto* output =
      states.add_option("--output", exploring.output, "Write it to this file; - is stdout")
          ->type_name("FILE");
  states
      .add_option("--format", exploring.format,
                  "aut, dot or a format of Graphviz; by FILE's extension if left out")
      ->type_name("F")
      ->needs(output);
  cli::add_limit_options(states, exploring.limits);
  states.footer("Example:\n  pn_tools states examples/nets/pn_example.pnml --output example.aut");

  app.footer("Example:\n  pn_tools convert model.pnml model.lola");
  if (!cli::parse_arguments(app, argc, argv))
    return 0;
  if (convert.parsed())
    pn_tools::convert(conversion);
  else if (draw.parsed())
    pn_tools::draw(drawing);
  else
    pn_tools::states(exploring);
  return 0;
}

} // namespace pn_tools

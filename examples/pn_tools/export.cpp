// SPDX-License-Identifier: BSL-1.0
#include "common/document_slices.hpp"
#include "common/output_format.hpp"
#include "common/slicers.hpp"
#include "pn_tools/commands.hpp"

#include <pnslice/check/net_prefix.hpp>
#include <pnslice/graph/neighbourhood.hpp>
#include <pnslice/io/dot.hpp>
#include <pnslice/slice/dependency_graph.hpp>

#include <fmt/format.h>

namespace pn_tools {

using cli::output_format;
using pnslice::petri_net;

namespace {

void show_neighbourhood(const draw_request& asked, const cli::any_document& input, bool is_laid_out,
                        pnslice::drawing_options& options) {
  // Beyond this, Graphviz takes minutes and nobody can read the picture.
  constexpr std::size_t most_laid_out = 400;
  const petri_net& net = input.net();
  const pnslice::node_id centre = node_named(net, *asked.around);
  centre.is_place() ? options.highlighted.insert(centre.place())
                    : options.highlighted_transitions.insert(centre.transition());
  options.only = neighbourhood(net, centre, asked.depth, input.shown_features());
  if (!is_laid_out || options.only->size() <= most_laid_out)
    return;
  cli::warn(fmt::format(
      "only the nearest {} of these {} nodes are drawn; lower --depth, or write dot for all",
      most_laid_out, options.only->size()));
  options.only = neighbourhood(net, centre, asked.depth, input.shown_features(), most_laid_out);
}

void export_prefix(const export_request& asked, const output_format& format) {
  const auto found = complete_prefix(asked.source.read().net, asked.limits.limits());
  if (!found.known())
    throw pnslice::input_error(found.failure().reason);
  const auto& [net, cutoffs] = found.value();
  cli::write_output(asked.source, asked.output,
                    format.net
                        ? cli::net_text(net, *format.net)
                        : format.render(format_dot(net, {.highlighted_transitions = cutoffs}),
                                        asked.limits.seconds));
}

} // namespace

void convert(const export_request& asked) {
  const auto format = output_format::for_file(asked.output, asked.format);
  if (asked.prefix)
    return export_prefix(asked, format);
  const pnslice::net_file input = asked.source.read({.merge_symmetric = true});
  cli::write_output(asked.source, asked.output,
                    format.net ? cli::net_text(input.net, *format.net)
                               : format.render(format_dot(input.net), asked.limits.seconds));
  if (format.net)
    cli::warn_of_losses(input, whole(input.net));
}

void draw(const draw_request& asked) {
  const auto format = output_format::for_file(asked.output, asked.format);
  if (format.net)
    throw pnslice::input_error(format.name +
                               " is not a format for pictures; use `pn_tools convert` for it");
  if (asked.prefix)
    return export_prefix(asked, format);
  const cli::any_document input = asked.source.read_document();
  const petri_net& net = input.net();
  cli::warn_all(input.file.is_plain() && asked.algorithm ? input.file.skeleton().warnings
                                                         : input.file.warnings());
  const auto wanted = asked.criterion
                          ? pnslice::node_criterion::of(cli::read_criterion(net, *asked.criterion))
                          : pnslice::node_criterion();

  pnslice::drawing_options options{.highlighted = wanted.places.places(),
                                   .use_positions = asked.use_positions,
                                   .highlighted_transitions = wanted.transitions,
                                   .features = &input.shown_features()};
  if (asked.algorithm) {
    // As pn_slicer does without --format same.
    cli::document_slicer slicing(input, !input.file.is_plain(), asked.limits.limits());
    options.focus = slicing.model(cli::slicer_named(*asked.algorithm), wanted).value();
  }
  if (asked.around)
    show_neighbourhood(asked, input, format.needs_graphviz(), options);
  if (asked.slice_only)
    options.only = *options.focus & options.only.value_or(*options.focus);
  if (asked.sdg && !wanted.transitions.empty())
    throw pnslice::input_error("the criterion for --sdg can only have places");
  const std::string dot =
      asked.sdg ? format_dot(net,
                             pnslice::dependency_graph(net, asked.criterion ? options.highlighted
                                                                            : whole(net).places),
                             options.highlighted)
                : format_dot(net, options);
  cli::write_output(asked.source, asked.output, format.render(dot, asked.limits.seconds));
}

} // namespace pn_tools

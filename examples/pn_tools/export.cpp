// SPDX-License-Identifier: BSL-1.0
#include "common/output_format.hpp"
#include "common/slicers.hpp"
#include "pn_tools/commands.hpp"

#include <pnslice/io/dot.hpp>
#include <pnslice/slice/dependency_graph.hpp>

namespace pn_tools {

using cli::output_format;
using pnslice::petri_net;

void convert(const export_request& asked) {
  const auto format = output_format::for_file(asked.output, asked.format);
  const pnslice::net_file input = asked.source.read();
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
  const petri_net net = asked.source.read().net;
  const pnslice::criterion wanted =
      asked.criterion ? parse_criterion(net, *asked.criterion) : pnslice::criterion();

  cli::warn_all(name_warnings(net, asked.criterion.value_or(""), pnslice::node_kind::place));
  pnslice::drawing_options options{.highlighted = wanted.places(),
                                   .use_positions = asked.use_positions};
  if (asked.algorithm) {
    pnslice::slice_engine engine(net, asked.limits.limits());
    options.focus =
        pnslice::builtin_slicers<pnslice::petri_net>().at(*asked.algorithm)(engine, wanted).value();
  }
  const std::string dot =
      asked.sdg ? format_dot(net,
                             pnslice::dependency_graph(net, asked.criterion ? wanted.places()
                                                                            : whole(net).places),
                             wanted.places())
                : format_dot(net, options);
  cli::write_output(asked.source, asked.output, format.render(dot, asked.limits.seconds));
}

} // namespace pn_tools

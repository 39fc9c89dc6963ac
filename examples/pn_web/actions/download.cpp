// SPDX-License-Identifier: BSL-1.0
// A slice as a file, and what the user should know of that file.
#include "common/document_slices.hpp"
#include "common/output_format.hpp"
#include "pn_web/answers.hpp"

#include <pnslice/io/losses.hpp>
#include <pnslice/io/write.hpp>

namespace pn_web {
namespace {

cli::output_format wanted_format(const job& asked) {
  // Some of Graphviz's other formats do more than write bytes.
  constexpr auto offered = std::to_array<std::string_view>(
      {"same", "pnml", "pipe", "lola", "apt", "net", "ll_net", "dot", "svg", "pdf", "png"});
  const std::string_view name =
      offered.at(pnslice::detail::position_of(asked.text("format"), offered, "format"));
  return name == "same" ? cli::output_format{"same"} : cli::output_format::named(name);
}

pnslice::written_slice written_net(const job& asked, const cli::output_format& format) {
  const pnslice::slice kept = asked.slice();
  if (format.is_same())
    return asked.model().file.format_slice(kept);
  const std::string algorithm = asked.text("algorithm");
  const auto rule = asked.model().coloured && !algorithm.empty()
                        ? slicer_for(asked, algorithm).rule()
                        : std::nullopt;
  const pnslice::petri_net net =
      cli::bare_slice(asked.source(), asked.model(), kept, asked.criterion(), rule, *format.net);
  pnslice::written_slice written{format_net(net, *format.net), tool_warnings(net, *format.net)};
  if (const auto warning = pnslice::loss_warning(losses(asked.model().file.skeleton(), kept)))
    written.warnings.push_back(*warning);
  return written;
}

} // namespace

std::string download_slice(const job& asked) {
  const cli::output_format format = wanted_format(asked);
  if (format.net || format.is_same())
    return written_net(asked, format).bytes;
  const std::string dot =
      cli::slice_picture(asked.model(), asked.slice(), asked.criterion(), false);
  const pnslice::budget clock(asked.limits(0.9));
  try {
    return format.render(dot, clock.remaining().time->count());
  } catch (const pnslice::output_error&) {
    if (clock.remaining().time->count() > 0)
      throw;
    throw pnslice::output_error(
        "this slice is too large to draw in time. Choose a smaller one, download it as DOT and "
        "draw that yourself, or start pn_web with a greater --timeout");
  }
}

std::string list_losses(const job& asked) {
  const cli::output_format format = wanted_format(asked);
  std::vector<std::string> warnings;
  if (format.net || format.is_same()) {
    warnings = written_net(asked, format).warnings;
    if (const auto warning = cli::missing_guards_warning(asked.net(), asked.slice());
        warning && asked.text("algorithm") == "impact")
      warnings.push_back(*warning);
  }
  return cli::json::array(warnings).text();
}

} // namespace pn_web

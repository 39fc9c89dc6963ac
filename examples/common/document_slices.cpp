// SPDX-License-Identifier: BSL-1.0
#include "common/document_slices.hpp"

#include <pnslice/io/dot.hpp>

#include <fmt/format.h>

namespace cli {
namespace {

/// Capacities bear on no slice, but explanations speak of them.
pnslice::slicing_view view_of(const any_document& input, bool heeds_features) {
  const pnslice::net_features& all = input.file.features();
  if (!input.coloured)
    return {{}, heeds_features ? all : pnslice::net_features{.capacities = all.capacities}};
  pnslice::slicing_view view = view_for_slicing(*input.coloured);
  view.features.levels = all.levels;
  view.features.watches = all.watches;
  view.features.priorities = all.priorities;
  return view;
}

} // namespace

document_slicer::document_slicer(const any_document& input, bool heeds_features,
                                 const pnslice::limits& bounds)
    : view_(view_of(input, heeds_features)),
      model(input.coloured ? view_.net : input.net(), view_.features, bounds) {}

pnslice::petri_net bare_slice(const net_source& source, const any_document& input,
                              const pnslice::slice& kept, const pnslice::node_criterion& wanted,
                              std::optional<pnslice::backward_rule> rule,
                              pnslice::net_format format) {
  for (const pnslice::node_link& reset : input.file.features().resets)
    if (kept.contains(reset.place) && kept.contains(reset.transition))
      throw pnslice::input_error(fmt::format("the slice has a reset arc, which the format {} "
                                             "cannot express; write same (your own file) instead",
                                             format_name(format)));
  if (!input.coloured)
    return extract(input.net(), kept).net;
  pnslice::unfold_options options{.part = kept};
  if (rule)
    options.criterion = {{wanted.places.places(), wanted.transitions}, {}, *rule};
  return source.unfold(*input.coloured, options).net;
}

std::string slice_picture(const any_document& input, const pnslice::slice& kept,
                          const pnslice::node_criterion& wanted, bool in_context) {
  pnslice::drawing_options options{.highlighted = wanted.places.places(),
                                   .highlighted_transitions = wanted.transitions,
                                   .features = &input.shown_features()};
  (in_context ? options.focus : options.only) = kept;
  return format_dot(input.net(), options);
}

std::string own_extension(const net_source& source, const any_document& input) {
  const std::string given = std::filesystem::path(source.path).extension().string();
  return given.size() > 1 ? safe_file_name(given.substr(1)) : std::string(input.file.extension());
}

std::optional<std::string> missing_guards_warning(const pnslice::petri_net& net,
                                                  const pnslice::slice& kept) {
  if (pnslice::slice_engine(net).with_guards(kept) == kept)
    return std::nullopt;
  return "some transitions of this impact slice lack places that they need, so it is for reading "
         "and not for running";
}

} // namespace cli

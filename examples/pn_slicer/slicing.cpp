// SPDX-License-Identifier: BSL-1.0
#include "pn_slicer/slicing.hpp"

#include "common/document_slices.hpp"

#include <pnslice/colour/coloured_game.hpp>

#include <algorithm>
#include <array>

namespace pn_slicer {
namespace {

using pnslice::petri_net;

constexpr std::array standard_algorithms{"llorens_prec", "llorens", "rakow_ctl", "yu",
                                         "rakow_safety"};

pnslice::slicer_registry<petri_net> chosen_slicers(const request& asked) {
  pnslice::slicer_registry<petri_net> chosen;
  if (asked.algorithm)
    chosen.add(cli::slicer_named(*asked.algorithm));
  if (!asked.runs_one_algorithm())
    for (const char* name : standard_algorithms)
      chosen.add(cli::slicer_named(name));
  return chosen;
}

run read_input(const request& asked) {
  run state{asked.source.read_document()};
  const pnslice::net_document& input = state.input.file;
  if (asked.properties)
    input.require_plain();
  state.title = asked.source.title_of(state.net());
  // Of the files that are plain, only GreatSPN's were never written as anything else.
  state.same_by_default =
      !input.is_plain() ||
      (input.extension() == "PNPRO" && !asked.source.untimed && !input.skeleton().extras.empty());
  state.heeds_features = state.same_by_default || std::ranges::count(asked.formats, "same") != 0;
  cli::warn_all(state.heeds_features && !asked.properties ? input.warnings()
                                                          : input.skeleton().warnings);
  return state;
}

pnslice::node_criterion read_criterion(const request& asked, run& state) {
  for (const pnslice::wanted_node& each : cli::read_criterion(state.net(), asked.criterion))
    if (std::ranges::find(state.criterion, each) == state.criterion.end())
      state.criterion.push_back(each);
  auto wanted = pnslice::node_criterion::of(state.criterion);
  if (wanted.places.high() != wanted.places.low() && asked.algorithm != "rakow_safety")
    cli::warn("only rakow_safety uses the directions in a criterion");
  return wanted;
}

pnslice::firing_sequence sequence_of(const request& asked, const run& state) {
  if (state.heeds_features && !state.input.file.features().resets.empty())
    throw pnslice::input_error("--sequence cannot play a net with reset arcs");
  if (!state.input.coloured)
    return cli::read_sequence(state.net(), *asked.sequence);
  const pnslice::coloured_run steps = state.input.coloured->parse_run(*asked.sequence);
  pnslice::coloured_game(*state.input.coloured).play(steps);
  return steps.transitions;
}

} // namespace

run carry_out(const request& asked) {
  auto slicers = chosen_slicers(asked);
  const pnslice::any_checker tool = asked.checkers.make();
  run state = read_input(asked);
  const petri_net& net = state.net();
  const pnslice::node_criterion wanted = read_criterion(asked, state);
  if (asked.properties) {
    const auto parsed = parse_property_list(net, *asked.properties);
    cli::warn_all(parsed.warnings);
    state.properties = parsed.questions;
  }
  if (asked.sequence)
    slicers.add(cli::sequence_slicer(sequence_of(asked, state)));
  if (asked.why) {
    state.questioned = node_named(net, *asked.why);
    cli::warn_all(name_warnings(net, *asked.why,
                                state.questioned->is_place() ? pnslice::node_kind::place
                                                             : pnslice::node_kind::transition));
  }

  cli::document_slicer slicing(state.input, state.heeds_features, asked.limits.limits());
  pnslice::model_slicer& model = slicing.model;
  for (auto& candidate : preserving_slices(model, wanted, cli::without_names(state.properties),
                                           tool, slicers, asked.limits.limits())) {
    const auto texts = cli::algorithm_texts::of(candidate.algorithm);
    const auto slicer = slicers.at(texts.name);
    outcome& latest = state.outcomes.emplace_back(
        outcome{std::move(candidate), texts, model.guarantee_of(slicer)});
    if (!state.questioned || !latest.preserves_all())
      continue;
    latest.why = model.why(slicer, wanted, latest.result.value(), *state.questioned);
    latest.why_not = model.why_not(slicer, wanted, latest.result.value(), *state.questioned);
  }
  return state;
}

} // namespace pn_slicer

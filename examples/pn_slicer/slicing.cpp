// SPDX-License-Identifier: BSL-1.0
#include "pn_slicer/slicing.hpp"

#include "pn_slicer/report.hpp"

#include <pnslice/colour/coloured_game.hpp>
#include <pnslice/model/model_formulas.hpp>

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

pnslice::node_criterion read_criterion(const request& asked, results& state) {
  for (const pnslice::wanted_node& each : parse_wanted_nodes(state.net(), asked.criterion))
    if (std::ranges::find(state.criterion, each) == state.criterion.end())
      state.criterion.push_back(each);
  auto wanted = pnslice::node_criterion::of(state.criterion);
  if (wanted.places.high() != wanted.places.low() && asked.algorithm != "rakow_safety")
    cli::warn_all({{"only rakow_safety uses the directions in a criterion"}});
  return wanted;
}

pnslice::firing_sequence sequence_of(const request& asked, const results& state) {
  if (!state.input.features().resets.empty())
    throw pnslice::input_error("--sequence cannot play a net with reset arcs");
  pnslice::run steps = state.input.parse_run(*asked.sequence);
  if (!steps.bindings.empty()) // The slicer plays the transitions, but not their bindings.
    pnslice::coloured_game(*state.input.colours()).play(steps);
  return std::move(steps.transitions);
}

product product_of(const request& asked, const outcome& each, std::size_t number) {
  const pnslice::model_slice& kept = each.kept.value();
  product made{kept,
               asked.runs_one_algorithm() ? std::string(each.texts.file_suffix)
                                          : '_' + std::to_string(number),
               [kept, in_context = asked.in_context]() -> std::vector<product::picture> {
                 return {{"", cli::slice_picture(kept.source(), kept, kept.wanted(), in_context)}};
               }};
  if (const auto rule = kept.slicer().rule(); rule && asked.by_colour)
    made.unfolding.criterion = {
        {kept.wanted().places.places(), kept.wanted().transitions}, {}, *rule};
  return made;
}

results carry_out(const request& asked, const pnslice::model& input) {
  auto slicers = chosen_slicers(asked);
  const pnslice::any_checker tool = asked.checkers.make();
  results state{input};

  const petri_net& net = state.net();
  const pnslice::node_criterion wanted = read_criterion(asked, state);
  if (asked.properties) {
    input.require_firing_rule();
    cli::warn_all(input.firing_warnings());
    const auto parsed = parse_property_list(net, *asked.properties, constants_of(state.input));
    cli::warn_all(parsed.warnings);
    state.properties = parsed.questions;
  }
  if (asked.sequence)
    slicers.add(cli::sequence_slicer(sequence_of(asked, state)));
  if (asked.why)
    state.questioned = node_named(net, *asked.why);

  for (auto& candidate :
       preserving_slices(state.input, wanted, cli::without_names(state.properties), tool, slicers,
                         asked.limits.limits())) {
    const auto texts = cli::algorithm_texts::of(candidate.algorithm);
    outcome& latest = state.outcomes.emplace_back(outcome{std::move(candidate), texts});
    if (!latest.preserves_all())
      continue;
    latest.kept.emplace(state.input, slicers.at(texts.name), wanted, latest.result.value());
    state.products.push_back(product_of(asked, latest, state.products.size() + 1));
    if (state.questioned)
      latest.why = latest.kept->why(*state.questioned, asked.source.use_names);
  }
  return state;
}

} // namespace

bool slice_for_criterion(const request& asked, const pnslice::model& input) {
  if (asked.to_stdout && !asked.runs_one_algorithm())
    throw pnslice::input_error("--stdout takes one slice; choose it with --algorithm or alg:NAME");
  results done = carry_out(asked, input);
  std::vector<std::string> suffixes{"_1", "_2", "_3", "_4", "_5"};
  if (asked.runs_one_algorithm())
    suffixes = {std::string(done.outcomes.front().texts.file_suffix)};
  const bool is_complete = write_products(asked, input, done.products, suffixes);
  print_report(asked, asked.json ? json_report(asked, done) : text_report(asked, done));
  return is_complete;
}

} // namespace pn_slicer

// SPDX-License-Identifier: BSL-1.0
#include "pn_slicer/slicing.hpp"

#include <algorithm>
#include <array>

namespace pn_slicer {
namespace {

using pnslice::petri_net;

constexpr std::array standard_algorithms{"llorens_prec", "llorens", "rakow_ctl", "yu",
                                         "rakow_safety"};

pnslice::slicer_registry<petri_net> chosen_slicers(const request& asked) {
  const auto all = pnslice::builtin_slicers<pnslice::petri_net>();
  pnslice::slicer_registry<petri_net> chosen;
  if (asked.algorithm)
    chosen.add(all.at(*asked.algorithm));
  if (!asked.runs_one_algorithm())
    for (const char* name : standard_algorithms)
      chosen.add(all.at(name));
  return chosen;
}

void read_criterion(const request& asked, run& state) {
  const petri_net& net = state.input.net;
  for (const auto& [p, way] : parse_wanted_places(net, asked.criterion)) {
    state.wanted.add(p, way);
    std::string shown(net.id(p));
    if (way != pnslice::direction::both)
      shown += way == pnslice::direction::high ? ":high" : ":low";
    if (std::ranges::find(state.criterion_items, shown) == state.criterion_items.end())
      state.criterion_items.push_back(std::move(shown));
  }
  cli::warn_all(name_warnings(net, asked.criterion, pnslice::node_kind::place));
  if (state.wanted.high() != state.wanted.low() && asked.algorithm != "rakow_safety")
    cli::warn("only rakow_safety uses the directions in a criterion");
}

} // namespace

run carry_out(const request& asked) {
  auto slicers = chosen_slicers(asked);
  const pnslice::any_checker tool = asked.checkers.make();
  run state{asked.source.read(), {}};
  const petri_net& net = state.input.net;
  state.title = asked.source.title_of(net);
  read_criterion(asked, state);
  if (asked.properties) {
    const auto parsed = parse_property_list(net, *asked.properties);
    cli::warn_all(parsed.warnings);
    state.properties = parsed.questions;
  }
  if (asked.sequence)
    slicers.add(cli::sequence_slicer(cli::read_sequence(net, *asked.sequence)));
  if (asked.why) {
    state.questioned = node_named(net, *asked.why);
    cli::warn_all(name_warnings(net, *asked.why,
                                state.questioned->is_place() ? pnslice::node_kind::place
                                                             : pnslice::node_kind::transition));
  }

  for (auto& candidate : preserving_slices(net, state.wanted, cli::without_names(state.properties),
                                           tool, slicers, asked.limits.limits())) {
    const auto texts = cli::algorithm_texts::of(candidate.algorithm);
    outcome& latest = state.outcomes.emplace_back(outcome{std::move(candidate), texts});
    if (!state.questioned || !latest.preserves_all())
      continue;
    pnslice::slice_engine engine(net);
    latest.why = explain(engine, state.wanted, latest.result.value(), *state.questioned,
                         slicers.at(texts.name).rule());
  }
  return state;
}

} // namespace pn_slicer

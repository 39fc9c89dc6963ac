// SPDX-License-Identifier: BSL-1.0
#include "pn_slicer/slicing.hpp"

#include <algorithm>
#include <array>

namespace pn_slicer {
namespace {

using pnslice::petri_net;

constexpr std::size_t standard_algorithms = 5;
constexpr auto algorithms = std::to_array<algorithm_texts>({
    {"llorens_prec", "Llorens et al.'s slicer (precise)", "Llorens et al. (precise).", "_slc_prec"},
    {"llorens", "Llorens et al.'s slicer", "Llorens et al.", "_slc"},
    {"rakow_ctl", "Rakow's slicer CTL", "Rakow CTL.", "_slc_rakow_ctl"},
    {"yu", "Yu et al.'s slicer", "Yu et al.", "_slc_yu"},
    {"rakow_safety", "Rakow's slicer safety", "Rakow safety.", "_slc_rakow_safety"},
    {"llorens_maximal", "Llorens et al.'s slicer (maximal)", "Llorens et al. (maximal)", "_slc"},
    {"llorens_minimal", "Llorens et al.'s slicer (minimal)", "Llorens et al. (minimal).",
     "_slc_prec"},
    {"sequence", "Llorens et al.'s slicer (firing sequence)", "Llorens et al. (firing sequence).",
     "_slc_trs"},
});

pnslice::slicer_registry<petri_net> chosen_slicers(const request& asked) {
  const auto all = pnslice::builtin_slicers<petri_net>();
  pnslice::slicer_registry<petri_net> chosen;
  if (asked.algorithm)
    chosen.add(all.at(*asked.algorithm));
  for (std::size_t i = 0; !asked.runs_one_algorithm() && i < standard_algorithms; ++i)
    chosen.add(all.at(algorithms.at(i).name));
  return chosen;
}

void read_criterion(const request& asked, run& state) {
  const petri_net& net = state.input.net;
  for (const std::string_view item :
       pnslice::detail::split_names<pnslice::place_id>(net, asked.criterion)) {
    const auto [p, way] = pnslice::detail::parse_wanted_place(net, item);
    state.wanted.add(p, way);
    std::string shown(net.id(p));
    if (way != pnslice::direction::both)
      shown += item.substr(item.rfind(':'));
    if (std::ranges::find(state.criterion_items, shown) == state.criterion_items.end())
      state.criterion_items.push_back(std::move(shown));
  }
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
  if (asked.properties)
    state.properties = parse_properties(net, *asked.properties);
  if (asked.sequence)
    slicers.add(pnslice::sequence_slicer{parse_sequence(net, *asked.sequence)});
  if (asked.why)
    state.questioned = node_named(net, *asked.why);

  pnslice::slice_engine engine(net);
  for (auto& candidate : preserving_slices(net, state.wanted, cli::without_names(state.properties),
                                           tool, slicers, asked.limits.limits())) {
    const algorithm_texts texts =
        *std::ranges::find(algorithms, candidate.algorithm, &algorithm_texts::name);
    outcome& latest = state.outcomes.emplace_back(outcome{std::move(candidate), texts});
    if (state.questioned && latest.preserves_all())
      latest.why = explain(engine, state.wanted, latest.result.value(), *state.questioned,
                           slicers.at(texts.name).rule());
  }
  return state;
}

} // namespace pn_slicer

// SPDX-License-Identifier: BSL-1.0
#include "pn_slicer/slicing.hpp"

#include <algorithm>
#include <array>
#include <chrono>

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

std::vector<pnslice::any_slicer<petri_net>> chosen_slicers(const request& asked) {
  const auto registry = pnslice::builtin_slicers<petri_net>();
  if (asked.algorithm)
    return {registry.at(*asked.algorithm)};
  std::vector<pnslice::any_slicer<petri_net>> slicers;
  for (std::size_t i = 0; i < standard_algorithms; ++i)
    slicers.push_back(registry.at(algorithms.at(i).name));
  return slicers;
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

outcome timed(const pnslice::any_slicer<petri_net>& slicer,
              pnslice::slice_engine<petri_net>& engine, const pnslice::criterion& wanted) {
  const auto start = std::chrono::steady_clock::now();
  auto result = slicer(engine, wanted);
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
  return {*std::ranges::find(algorithms, slicer.name(), &algorithm_texts::name), std::move(result),
          time.count()};
}

} // namespace

run carry_out(const request& asked) {
  auto slicers = chosen_slicers(asked);

  run state{asked.source.read(), {}};
  state.title = asked.source.title_of(state.input.net);
  read_criterion(asked, state);
  pnslice::slice_engine engine(state.input.net, asked.limits.limits());
  if (asked.sequence)
    slicers = {pnslice::sequence_slicer{parse_sequence(state.input.net, *asked.sequence)}};
  if (asked.why)
    state.questioned = node_named(state.input.net, *asked.why);
  for (const auto& slicer : slicers) {
    outcome& latest = state.outcomes.emplace_back(timed(slicer, engine, state.wanted));
    if (state.questioned && latest.result.known())
      latest.why =
          explain(engine, state.wanted, latest.result.value(), *state.questioned, slicer.rule());
  }
  return state;
}

} // namespace pn_slicer

// SPDX-License-Identifier: BSL-1.0
#include "pn_slicer/slicing.hpp"

#include <pnslice/graph/extract.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>

namespace pn_slicer {
namespace {

namespace fs = std::filesystem;
using pnslice::net_format;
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

void write_slices(const request& asked, const std::vector<net_format>& formats, run& state) {
  const fs::path folder = asked.output_folder
                              ? fs::path(*asked.output_folder)
                              : fs::path(asked.source.path).parent_path() / "output";
  std::vector<std::pair<fs::path, std::string>> files;
  std::size_t number = 0;
  for (outcome& each : state.outcomes) {
    if (!each.result.known() || formats.empty())
      continue;
    const petri_net sliced = pnslice::extract(state.input.net, each.result.value()).net;
    const std::string stem = cli::safe_file_name(state.title) +
                             (asked.runs_one_algorithm() ? std::string(each.algorithm.file_suffix)
                                                         : '_' + std::to_string(++number));
    for (const net_format format : formats) {
      const fs::path path =
          folder / (stem + (format == net_format::pipe && formats.size() > 1 ? ".xml" : ".pnml"));
      cli::refuse_to_overwrite(asked.source, path);
      files.emplace_back(path, cli::net_text(sliced, format));
      each.files.push_back(
          (asked.output_folder ? fs::absolute(path) : "output" / path.filename()).string());
    }
  }
  for (const auto& [path, content] : files)
    cli::write_in_folder(path, content);
}

} // namespace

run carry_out(const request& asked) {
  auto slicers = chosen_slicers(asked);
  std::vector<net_format> formats;
  for (const std::string& name : asked.formats)
    if (name != "none")
      formats.push_back(pnslice::format_named(name));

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
  write_slices(asked, asked.formats.empty() ? std::vector{state.input.format} : formats, state);
  return state;
}

} // namespace pn_slicer

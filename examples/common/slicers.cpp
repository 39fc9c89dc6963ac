// SPDX-License-Identifier: BSL-1.0
#include "common/slicers.hpp"

#include "common/program.hpp"

#include <pnslice/slice/sequence_slicer.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace cli {

pnslice::any_slicer<pnslice::petri_net> sequence_slicer(pnslice::firing_sequence steps) {
  return pnslice::sequence_slicer{std::move(steps)};
}

pnslice::any_slicer<pnslice::petri_net> slicer_named(std::string_view name) {
  return pnslice::builtin_slicers<pnslice::petri_net>().add(pnslice::impact{}).at(name);
}

std::vector<pnslice::wanted_node> read_criterion(const pnslice::petri_net& net,
                                                 std::string_view list) {
  std::vector<pnslice::wanted_node> items = parse_wanted_nodes(net, list);
  warn_all(name_warnings(net, list, pnslice::node_kind::place));
  for (const pnslice::wanted_node& each : items)
    if (!each.node.is_place() && pnslice::detail::contains(list, net.id(each.node.transition())))
      warn_all(name_warnings(net, net.id(each.node.transition()), pnslice::node_kind::transition));
  return items;
}

algorithm_texts algorithm_texts::of(std::string_view name) {
  static constexpr auto all = std::to_array<algorithm_texts>({
      {"llorens_prec", "Llorens et al.'s slicer (precise)", "Llorens et al. (precise).",
       "_slc_prec"},
      {"llorens", "Llorens et al.'s slicer", "Llorens et al.", "_slc"},
      {"rakow_ctl", "Rakow's slicer CTL", "Rakow CTL.", "_slc_rakow_ctl"},
      {"yu", "Yu et al.'s slicer", "Yu et al.", "_slc_yu"},
      {"rakow_safety", "Rakow's slicer safety", "Rakow safety.", "_slc_rakow_safety"},
      {"llorens_maximal", "Llorens et al.'s slicer (maximal)", "Llorens et al. (maximal)", "_slc"},
      {"llorens_minimal", "Llorens et al.'s slicer (minimal)", "Llorens et al. (minimal).",
       "_slc_prec"},
      {"sequence", "Llorens et al.'s slicer (firing sequence)", "Llorens et al. (firing sequence).",
       "_slc_trs"},
      {"impact", "Impact slicer", "impact.", "_impact"},
  });
  return all.at(
      static_cast<std::size_t>(std::ranges::find(all, name, &algorithm_texts::name) - all.begin()));
}

std::string reduction_text(const pnslice::petri_net& net, const pnslice::slice& kept) {
  const std::size_t nodes = net.place_count() + net.transition_count();
  return fmt::format("{:.2f}",
                     100.0 * static_cast<double>(nodes - kept.size()) / static_cast<double>(nodes));
}

guarantee_texts texts_for(pnslice::guarantee promised) {
  constexpr auto all = std::to_array<guarantee_texts>(
      {{"none", "none; this slicer ignores colours, time, priorities, guards and reset arcs"},
       {"supplies", "no run that brings tokens to the criterion is lost"},
       {"criterion_markings",
        "the criterion reaches the same markings as in the net, or gets as far the wanted way"},
       {"slice_markings", "the slice's places reach the same markings as in the net"},
       {"rest_unaffected",
        "the other places reach the same markings, whatever tokens the criterion starts with"}});
  return all.at(static_cast<std::size_t>(promised));
}

std::vector<std::string> sentences_of(const node_texts& shown, const pnslice::slice& kept,
                                      const pnslice::explanation& chain) {
  constexpr auto phrases = std::to_array<std::string_view>(
      {"is an input of ", "inhibits ", "puts tokens on ", "takes tokens from ",
       "is in the criterion", "has a capacity, which can block ",
       "is named in the rate, guard or stopwatch of ", "empties ",
       "restarts the clocks of the tokens on ", "can hold back ", "is affected"});
  std::vector<std::string> sentences(chain.size());
  for (std::size_t i = 0; i < chain.size(); ++i)
    sentences[i] = fmt::format("{}{} {}{}", shown(chain[i].node),
                               kept.contains(chain[i].node) ? "" : " (not in the slice)",
                               phrases.at(static_cast<std::size_t>(chain[i].to_next)),
                               i + 1 < chain.size() ? shown(chain[i + 1].node) : "");
  return sentences;
}

namespace {

std::string predicate_for(const pnslice::exclusion_step& step, const std::string& other) {
  using enum pnslice::exclusion;
  const bool is_place = step.node.is_place();
  switch (step.cause) {
  case unrelated:
    return is_place ? "is not needed by any transition, and cannot block one"
                    : "changes no place that the criterion depends on";
  case guards_irrelevant:
    return "matters only to transitions that the criterion does not depend on, such as " + other;
  case only_reads:
    return "tests " + other + ", but changes no place that the criterion depends on";
  case wrong_direction:
    return "changes " + other + ", but only in the direction that does not help";
  case unreached:
    return is_place ? "never gets a token" : "can never fire, as " + other + " never gets a token";
  case leads_to_dead:
    return "leads to the criterion only through transitions that can never fire, such as " + other;
  case not_needed:
    return "leads to the criterion, but this slicer keeps only some of the ways there";
  case ignored_feature:
    return "may matter through time, a priority or a guard, but this slicer ignores those";
  case unaffected:
    break;
  }
  return "depends on nothing that the criterion can affect";
}

} // namespace

std::vector<std::string> sentences_of(const node_texts& shown,
                                      std::span<const pnslice::exclusion_step> steps) {
  std::vector<std::string> sentences;
  for (const pnslice::exclusion_step& step : steps)
    sentences.push_back(shown(step.node) + ' ' +
                        predicate_for(step, step.other ? shown(*step.other) : ""));
  return sentences;
}

} // namespace cli

// SPDX-License-Identifier: BSL-1.0
#include "common/slicers.hpp"

#include "common/net_io.hpp"

#include <pnslice/slice/sequence_slicer.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace cli {

pnslice::any_slicer<pnslice::petri_net> sequence_slicer(pnslice::firing_sequence steps) {
  return pnslice::sequence_slicer{std::move(steps)};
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
  });
  return all.at(
      static_cast<std::size_t>(std::ranges::find(all, name, &algorithm_texts::name) - all.begin()));
}

std::vector<std::string> sentences_of(const pnslice::petri_net& net, const pnslice::slice& kept,
                                      const pnslice::explanation& chain) {
  constexpr auto phrases =
      std::to_array<std::string_view>({"is an input of ", "inhibits ", "puts tokens on ",
                                       "takes tokens from ", "is in the criterion"});
  std::vector<std::string> sentences(chain.size());
  for (std::size_t i = 0; i < chain.size(); ++i)
    sentences[i] = fmt::format("{}{} {}{}", shown(net, chain[i].node),
                               kept.contains(chain[i].node) ? "" : " (not in the slice)",
                               phrases.at(static_cast<std::size_t>(chain[i].to_next)),
                               i + 1 < chain.size() ? shown(net, chain[i + 1].node) : "");
  return sentences;
}

} // namespace cli

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/error.hpp>
#include <pnslice/io/detail/writing/tool_limits.hpp>
#include <pnslice/io/losses.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>

namespace pnslice {

PNSLICE_API std::vector<std::string> losses(const net_file& input, const slice& kept) {
  std::vector<std::string> lost;
  for (const net_extra& each : input.extras)
    if (each.nodes.empty() || !(each.nodes & kept).empty())
      lost.push_back(each.what);
  return lost;
}

PNSLICE_API std::optional<std::string> loss_warning(std::span<const std::string> lost) {
  std::string list;
  for (const std::string& each : lost)
    list += (list.empty() ? "" : ", ") + each;
  if (list.empty())
    return std::nullopt;
  return "the written net lacks these parts of the input: " + list;
}

PNSLICE_API std::vector<std::string> tool_warnings(const petri_net& net, net_format format) {
  std::vector<std::string> warnings;
  if (format != net_format::pnml)
    return warnings;
  if (detail::largest_number(net) > detail::most_in_32_bits)
    warnings.emplace_back(
        "the net has numbers of 2^31 or more, which TAPAAL and verifypn can misread");
  if (detail::has_inhibiting_input(net))
    warnings.emplace_back(
        "an input place of a transition also inhibits it, which TAPAAL and verifypn refuse");
  if (std::ranges::any_of(transitions(net),
                          [&](transition_id t) { return detail::is_orphan(net, t); }))
    warnings.emplace_back(
        "the net has a transition without input and output arcs, which TAPAAL's editor drops");
  return warnings;
}

} // namespace pnslice

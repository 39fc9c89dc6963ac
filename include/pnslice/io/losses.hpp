// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/error.hpp>
#include <pnslice/graph/slice.hpp>
#include <pnslice/io/net_file.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pnslice {

/// What the file says about the behaviour of these nodes, and `format_net` leaves out.
[[nodiscard]] inline std::vector<std::string> losses(const net_file& input, const slice& kept) {
  std::vector<std::string> lost;
  for (const net_extra& each : input.extras)
    if (each.nodes.empty() || !(each.nodes & kept).empty())
      lost.push_back(each.what);
  return lost;
}

/// One sentence that names them all, if there are any.
[[nodiscard]] inline std::optional<std::string> loss_warning(std::span<const std::string> lost) {
  std::string list;
  for (const std::string& each : lost)
    list += (list.empty() ? "" : ", ") + each;
  if (list.empty())
    return std::nullopt;
  return "the written net lacks these parts of the input: " + list;
}

namespace detail {

/// Java's int, and verifypn's.
inline constexpr token_count most_in_32_bits = std::numeric_limits<std::int32_t>::max();

[[nodiscard]] inline token_count largest_number(const petri_net& net) {
  token_count largest = 0;
  for (const place_id p : places(net))
    largest = std::max(largest, net.initial_tokens(p));
  for (auto [at, end] = edges(net); at != end; ++at)
    largest = std::max(largest, net.weight(*at));
  return largest;
}

/// Whether the transition neither takes nor gives a token.
[[nodiscard]] inline bool is_orphan(const petri_net& net, transition_id t) {
  bool takes = false;
  net.for_each_input(t, [&](place_id /*p*/, token_count /*weight*/) { takes = true; });
  return !takes && out_degree(net.vertex_of(t), net) == 0;
}

[[nodiscard]] inline bool has_inhibiting_input(const petri_net& net) {
  std::vector<std::optional<transition_id>> inhibited(net.has_inhibitors() ? net.place_count() : 0);
  bool found = false;
  for (const transition_id t :
       id_range<transition_id>(net.has_inhibitors() ? net.transition_count() : 0)) {
    net.for_each_inhibitor(t, [&](place_id p, token_count /*weight*/) { inhibited[index(p)] = t; });
    net.for_each_input(
        t, [&](place_id p, token_count /*weight*/) { found = found || inhibited[index(p)] == t; });
  }
  return found;
}

} // namespace detail

/// Where a well-known tool would misread the net, although the format can express it.
[[nodiscard]] inline std::vector<std::string> tool_warnings(const petri_net& net,
                                                            net_format format) {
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

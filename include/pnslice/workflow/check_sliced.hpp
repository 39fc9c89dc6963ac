// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/logic/analysis.hpp>
#include <pnslice/slice/rakow_ctl.hpp>
#include <pnslice/slice/rakow_safety.hpp>

#include <chrono>
#include <optional>
#include <utility>

namespace pnslice {

/// The smallest of our slices that is sure to give the formula the same verdict as the net, or
/// nothing if none is. See docs/slicers.md for the table that this follows.
template <marked_net Net>
[[nodiscard]] std::optional<slice> sound_slice(const Net& net, const formula& f) {
  const formula plain = over_places(net, f);
  const fragment kind = fragment_of(plain);
  if (detail::mentions(plain, formula::op::deadlock) ||
      (kind > fragment::nested_reachability && kind != fragment::bound))
    return std::nullopt;
  if (kind != fragment::reachability && kind != fragment::bound)
    return compute_slice(net, criterion(support(net, plain)), rakow_ctl{});

  detail::polarities wanted;
  wanted.add(kind == fragment::bound ? plain : detail::goal_of(plain).goal);
  criterion directed(place_set(std::move(wanted.high)), direction::high);
  for (const place_id p : place_set(std::move(wanted.low)))
    directed.add(p, direction::low);
  return compute_slice(net, directed, rakow_safety{});
}

/// Checks a formula on its sound slice, or on the net if it has none. The witness is the net's own.
template <checker Checker>
[[nodiscard]] answer<verdict> check_sliced(const Checker& tool, const petri_net& net,
                                           const formula& f, limits bounds = {}) {
  const auto start = std::chrono::steady_clock::now();
  const auto check = [&](const petri_net& checked, const formula& asked) {
    if (bounds.time)
      *bounds.time -= std::chrono::steady_clock::now() - start;
    return tool.check(checked, asked, bounds);
  };
  const std::optional<slice> kept = sound_slice(net, f);
  if (!kept || share_removed(net, *kept) == 0)
    return check(net, f);

  const subnet_view view(net, *kept);
  const formula renumbered =
      detail::map_nodes(over_places(net, f), [&](auto node) { return *view.from_original(node); });
  answer<verdict> found = check(extract(net, *kept).net, renumbered);
  if (!found.known())
    return found;
  verdict result = std::move(found).value();
  if (result.witness)
    result.witness = view.origin()(*result.witness);
  result.techniques += result.techniques.empty() ? "SLICING" : " SLICING";
  return result;
}

} // namespace pnslice

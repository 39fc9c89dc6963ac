// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/workflow/check_sliced.hpp>

namespace pnslice::detail {

PNSLICE_API answer<verdict> slice_and_ask(const ask_function& ask, const petri_net& net,
                                          const formula& f, limits bounds) {
  const budget clock(std::move(bounds));
  const std::optional<slice> kept = sound_slice(net, f);
  if (!kept || share_removed(net, *kept) == 0)
    return ask(net, f, clock.remaining());

  const subnet_view view(net, *kept);
  const formula renumbered =
      map_nodes(over_places(net, f), [&](auto node) { return *view.from_original(node); });
  const petri_net sliced = extract(net, *kept).net;
  answer<verdict> found = ask(sliced, renumbered, clock.remaining());
  if (!found.known())
    return found;
  verdict result = std::move(found).value();
  if (result.witness)
    result.witness = view.origin()(*result.witness);
  add_technique(result, "SLICING");
  return result;
}

} // namespace pnslice::detail

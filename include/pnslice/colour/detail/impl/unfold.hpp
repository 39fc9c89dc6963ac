// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/detail/unfolded_builder.hpp>
#include <pnslice/colour/slicing_view.hpp>
#include <pnslice/colour/unfold.hpp>
#include <pnslice/logic/detail/sound_slicing.hpp>
#include <pnslice/slice/model_slicer.hpp>

namespace pnslice {

PNSLICE_API answer<unfolded_net> unfold(const coloured_net& net, const unfold_options& options,
                                        limits bounds) {
  // Only a guard that nearly no binding meets can cost this much and stay within the size.
  constexpr std::uint64_t work_per_item = 500;
  budget meter(std::move(bounds),
               detail::colour::capped_product(std::max<std::size_t>(options.most_items, 1'000'000),
                                              work_per_item));
  return detail::within_limits([&] {
    detail::colour::unfolder found(net, options, meter);
    while (!found.run(budget::endless / 2))
      meter.check_limits();
    return detail::colour::unfolded_builder(found, options.criterion, meter)
        .build(options.readable_ids);
  });
}

PNSLICE_API unfold_options unfolding_for(const coloured_net& net, const formula& f) {
  detail::require_nodes_of(net.shape(), f);
  using detail::sound_slicing;
  const sound_slicing kind = detail::sound_slicing_for(f);
  if (kind != sound_slicing::directed && kind != sound_slicing::undirected)
    return {};
  slice named;
  (void)detail::map_atoms(f, [&](const formula& atom) {
    for (const term& each : atom.terms())
      named.places.insert(each.place);
    if (atom.kind() == formula::op::fireable)
      named.transitions.insert(atom.transition());
    return atom;
  });
  const slicing_view view = view_for_slicing(net);
  // Whether a transition is disabled may matter as much, so its inputs are wanted both ways.
  const node_criterion wanted{criterion(slice_engine(view.net).with_guards(named).places),
                              named.transitions};
  const any_slicer<petri_net> slicer =
      kind == sound_slicing::undirected ? any_slicer<petri_net>(rakow_ctl{}) : rakow_safety{};
  return {.part = model_slicer(view.net, view.features)(slicer, wanted).value(),
          .criterion = colour_criterion{named, {}, *slicer.rule()}};
}

} // namespace pnslice

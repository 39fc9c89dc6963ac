// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/colour/unfold.hpp>
#include <pnslice/workflow/reduced_task.hpp>
#include <pnslice/workflow/witness_map.hpp>

#include <string>

namespace pnslice {

PNSLICE_API reduced_task reduce_to_task(const model& whole, const named_formula& asked,
                                        std::optional<net_format> format, const limits& bounds,
                                        const reduce_options& options) {
  const unfolded_net plain =
      whole.unfolded(whole.colours() != nullptr ? unfolding_for(*whole.colours(), asked.formula)
                                                : unfold_options{},
                     bounds, without_bearing_on(asked.formula));
  const formula f = whole.colours() != nullptr ? plain.translate(asked.formula) : asked.formula;
  reduced_task made{reduce(plain.net, f, bounds, options), plain.net.place_count(),
                    plain.net.transition_count()};
  if (!format)
    return made;
  try {
    made.files = format_task(made.reduced.net, {asked.id, made.reduced.formula}, *format);
  } catch (const input_error& failure) {
    throw input_error(detail::one_line(asked.id) + ": " + failure.what());
  }
  const auto step_of = [&](transition_id t) {
    return std::string(whole.bare_net().id(plain.origin(t))) +
           whole.format_binding(plain.origin(t), plain.bindings[index(t)]);
  };
  made.files->others = {
      {"map.json", format_witness_map(plain.net, f, made.reduced, *made.files, step_of)}};
  return made;
}

} // namespace pnslice

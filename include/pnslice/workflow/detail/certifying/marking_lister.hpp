// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/verifier/condition.hpp>
#include <pnslice/explore/detail/search/explorer.hpp>
#include <pnslice/workflow/detail/cores/subnets.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

namespace pnslice::detail {

/// The markings of the goal's slice that follows only these guards. Nothing if they have
/// more than `most_counts` counts other than 0. Throws search_stopped.
[[nodiscard]] inline std::optional<marking_list>
list_markings(subnets& parts, const condition& goal, const place_set& followed,
              std::size_t most_counts, budget& meter) {
  const petri_net& net = parts.net();
  std::set<place_id> high;
  std::set<place_id> low;
  goal.for_each_atom([&](const inequality& sum) {
    for (const term& each : sum.terms)
      if (followed.contains(each.place))
        (each.factor < 0 ? high : low).insert(each.place);
  });
  criterion wanted(place_set(std::vector(high.begin(), high.end())), direction::high);
  for (const place_id p : low)
    wanted.add(p, direction::low);
  const slice core = parts.closure(wanted, true, followed, {});
  for (const transition_id t : core.transitions) {
    net.for_each_input(t, [&](place_id p, token_count /*weight*/) { high.insert(p); });
    net.for_each_inhibitor(t, [&](place_id p, token_count /*weight*/) { low.insert(p); });
  }
  using enum marking_list::meaning;
  marking_list listed;
  for (const place_id p : core.places)
    listed.places.emplace_back(p, !low.contains(p)   ? at_most
                                  : high.contains(p) ? exactly
                                                     : at_least);

  const petri_net part = to_petri_net(subnet_view(net, core));
  const compact_net compact(part, whole(part));
  std::size_t counts = 0;
  const auto status = explorer(compact, meter).run([&](const explorer::visit& node) {
    marking_list::row& row = listed.markings.emplace_back();
    meter.spend(listed.places.size());
    for (std::uint32_t i = 0; i < listed.places.size(); ++i)
      if (const token_count count = node.here.tokens()[i]; count != 0)
        row.emplace_back(i, count);
    return (counts += row.size() + 1) <= most_counts;
  });
  return status == explorer::status::finished ? std::optional(std::move(listed)) : std::nullopt;
}

} // namespace pnslice::detail

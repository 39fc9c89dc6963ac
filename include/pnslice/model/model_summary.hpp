// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/model/model.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice {

/// What a model is, from its file alone.
struct model_summary {
  std::string_view format;
  /// Such as "place/transition net" or "coloured stochastic net".
  std::string kind;
  /// Such as "priorities", "rates" and "capacities".
  std::vector<std::string_view> features;
  /// As they were drawn.
  std::size_t arcs = 0;
  wide_int tokens = 0;
};

[[nodiscard]] inline model_summary summary_of(const model& whole) {
  const net_features& all = whole.features();
  const petri_net& drawn = whole.bare_net().without_capacities();
  const net_format format = whole.file().skeleton().format;
  model_summary made{format == net_format::pipe ? format_name(format) : whole.file().extension(),
                     whole.colours() != nullptr ? "coloured " : "",
                     {},
                     drawn.arc_count() + all.resets.size() + all.stopwatches.size()};
  if (!all.delays.empty())
    made.kind += "stochastic net";
  else if (!all.intervals.empty() || !all.stopwatches.empty())
    made.kind += "time Petri net";
  else if (all.timed)
    made.kind += "timed-arc net";
  else
    made.kind += made.kind.empty() ? "place/transition net" : "net";
  const auto list = [&](std::string_view name, bool is_there) {
    if (is_there)
      made.features.push_back(name);
  };
  for (std::size_t i = 0; i < detail::feature_names.size(); ++i)
    list(detail::feature_names.at(i), whole.kinds().contains(static_cast<feature>(i)));
  list("rates", !all.delays.empty() || !all.weights.empty());
  list("inhibitor_arcs", drawn.has_inhibitors());
  list("capacities", !all.capacities.empty());
  list("final_markings", !all.final_markings.empty());
  list("silent_steps", !all.silent.empty());
  for (const place_id p : places(drawn))
    made.tokens += drawn.initial_tokens(p);
  return made;
}

} // namespace pnslice

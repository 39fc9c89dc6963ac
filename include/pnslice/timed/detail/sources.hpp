// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/store/marking_source.hpp>
#include <pnslice/timed/detail/class_graph.hpp>
#include <pnslice/timed/detail/zone_graph.hpp>

#include <memory>
#include <optional>
#include <string>

namespace pnslice::detail {

/// Throws input_error if the rule's zones may hold more than the model can reach.
inline void require_exact(const firing_rule& rule) {
  if (!rule.times.doubt.empty() || rule.times.has_stopwatches)
    throw input_error("only reachability can be asked, as " +
                      (rule.times.has_stopwatches ? "the net has stopwatches" : rule.times.doubt));
}

/// A graph whose paths are the model's firing sequences, and the contest's word for it.
struct faithful_source {
  std::unique_ptr<state_source> states;
  std::string words;

  faithful_source(const firing_rule& rule, budget& meter) {
    require_exact(rule);
    if (!rule.times.is_timed())
      states = std::make_unique<marking_source>(rule, meter);
    else if (class_graph::fits(rule))
      states = std::make_unique<class_graph>(rule, meter);
    else
      states = std::make_unique<zone_graph>(rule, zone_detail(), zone_graph::joining::equivalent,
                                            std::nullopt, meter);
    words = !rule.times.is_timed()    ? "EXPLICIT"
            : class_graph::fits(rule) ? "EXPLICIT STATE_CLASSES"
                                      : "EXPLICIT ZONES";
  }
};

/// Throws input_error unless there is a graph that can be called the model's state space.
inline void require_state_space(const firing_rule& rule) {
  if (rule.times.kind > time_rule::clocks::intervals)
    throw input_error("among timed nets, only time Petri nets have a state space to count");
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/features/ruled_job.hpp>
#include <pnslice/check/detail/properties/dead_end.hpp>
#include <pnslice/check/detail/properties/workflow_net.hpp>
#include <pnslice/explore/detail/store/marking_source.hpp>
#include <pnslice/explore/detail/store/ruled_graph.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Classical soundness of a workflow net with features other than time, from all its markings.
class ruled_soundness_job final : public ruled_job {
public:
  ruled_soundness_job(problem& asked, ruled_task& task, workflow_net ends, budget& meter)
      : ruled_job(asked, task, meter), net_(asked.net()), ends_(ends),
        rule_(started(task.whole, ends.start(net_))), states_(rule_, meter),
        seen_(states_, net_, formula(true)), all_(seen_, meter), graph_(meter), tree_(meter),
        is_final_(meter.memory()), fires_(net_.transition_count()) {}

private:
  static firing_rule started(firing_rule rule, marking tokens) {
    rule.steps.start_from(std::move(tokens));
    return rule;
  }

  bool advance(std::uint64_t work) override {
    const auto status = all_.run_past_pumps(
        [&](const exploration::visit& node) { return note(node); }, [] { return false; }, work);
    if (status == exploration::status::finished)
      conclude();
    return status != exploration::status::paused;
  }

  bool note(const exploration::visit& node) {
    graph_.add(node);
    tree_.extend(node.state, node.transitions, node.targets);
    for (const std::uint32_t t : node.transitions)
      fires_[t] = true;
    is_final_.push_back(node.here.tokens()[index(ends_.sink)] != 0);
    if (is_final_.back() && node.here.total() > 1)
      fail_at(node.state, "proper completion", std::nullopt);
    else if (!is_final_.back() && node.targets.empty())
      fail_at(node.state, "option to complete", std::vector<bool>(net_.transition_count()));
    return asked_.is_open(0);
  }

  void conclude() {
    const components parts = graph_.condensed(meter_);
    std::vector<bool> has_way_on(parts.count);
    for (std::uint32_t state = 0; state < is_final_.size(); ++state)
      if (is_final_[state] || std::ranges::any_of(graph_.targets[state], [&](std::uint32_t next) {
            return parts.of[next] != parts.of[state];
          }))
        has_way_on[parts.of[state]] = true;
    const auto trapped =
        std::ranges::find_if(parts.of, [&](std::uint32_t part) { return !has_way_on[part]; });
    if (trapped != parts.of.end()) {
      std::vector<bool> still_fires(net_.transition_count());
      for (std::uint32_t state = 0; state < is_final_.size(); ++state)
        for (const std::uint32_t t : parts.of[state] == *trapped ? graph_.transitions[state]
                                                                 : std::span<const std::uint32_t>())
          still_fires[t] = true;
      return fail_at(static_cast<std::uint32_t>(trapped - parts.of.begin()), "option to complete",
                     still_fires);
    }
    verdict found{true};
    if (const auto dead = std::ranges::find(fires_, false); dead != fires_.end())
      found = {.value = false,
               .culprits = {to_id<transition_id>(static_cast<std::size_t>(dead - fires_.begin()))},
               .cause = "no dead transitions"};
    settle(std::move(found));
  }

  void fail_at(std::uint32_t state, const char* condition,
               const std::optional<std::vector<bool>>& still_fires) {
    verdict found{.value = false, .witness = tree_.path_to(state), .cause = condition};
    const marking tokens = states_.marking_of(state);
    ends_.note_stranded(found, tokens);
    if (still_fires)
      found.waiting = waiting_at(net_, tokens, {{}, *still_fires});
    std::erase_if(found.waiting,
                  [](const waiting_transition& each) { return each.places.empty(); });
    settle(std::move(found));
  }

  void settle(verdict found) {
    found.techniques = "EXPLICIT";
    found.warning = ends_.warning_about_start(net_);
    asked_.settle(0, std::move(found));
  }

  const petri_net& net_;
  workflow_net ends_;
  firing_rule rule_;
  marking_source states_;
  observed_source seen_;
  basic_explorer<ruled_graph> all_;
  reachability_graph graph_;
  search_tree tree_;
  std::pmr::vector<bool> is_final_;
  std::vector<bool> fires_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/check/detail/jobs/reduced_subproblem.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/logic/detail/sound_slicing.hpp>
#include <pnslice/slice/rakow_ctl.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace pnslice {
namespace detail {

class slices_job final : public job {
public:
  slices_job(problem& asked, const slice& kept, budget& meter)
      : asked_(asked), meter_(meter), part_(extract(asked.net(), kept)),
        formula_(map_nodes(*asked.only<formula>(),
                           [view = subnet_view(asked.net(), kept)](auto node) {
                             return *view.from_original(node);
                           })),
        search_(std::make_unique<reduced_subproblem>(asked, part_.net, formula_, meter)) {}

  job_status run(std::uint64_t work) override {
    if (search_->run(work) != job_status::done)
      return job_status::working;
    verdict found = verdict_of(*search_);
    const bool has_run = has_witness(*asked_.only<formula>(), std::get<bool>(found.value));
    if (!has_run && !may_idle_) {
      search_ = std::make_unique<reduced_subproblem>(
          asked_, may_idle_.emplace(with_idle_step(part_.net)), formula_, meter_);
      return job_status::working;
    }
    if (has_run && may_idle_) // Whether the rest of the net can really go on for ever is open.
      return job_status::done;
    if (found.witness)
      found.witness = part_.origin(*found.witness);
    // After a deadlock of the slice, the rest may go on.
    found.cycle = found.cycle && !found.cycle->empty() ? std::optional(part_.origin(*found.cycle))
                                                       : std::nullopt;
    add_technique(found, "SLICING");
    asked_.settle(0, std::move(found));
    return job_status::done;
  }

private:
  static petri_net with_idle_step(const petri_net& net) {
    net_builder builder = copy_of(net);
    std::string id = "idle";
    while (builder.find_transition(id) || builder.find_place(id))
      id += '_';
    builder.add_transition(id);
    return std::move(builder).build();
  }

  problem& asked_;
  budget& meter_;
  extracted_net part_;
  formula formula_;
  std::optional<petri_net> may_idle_;
  std::unique_ptr<subproblem> search_;
};

} // namespace detail

namespace techniques {

/// LTL without next, on the `rakow_ctl` slice. Each of its runs is part of one of the net. The net
/// has more only where its rest goes on for ever, so a proof must also hold if the slice may idle.
struct slices {
  static constexpr std::string_view name = "slices";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    const auto* const f = asked.only<formula>();
    if (!detail::only_ltl(asked) ||
        detail::sound_slicing_for(*f) != detail::sound_slicing::if_it_may_idle)
      return nullptr;
    const petri_net& net = asked.net();
    const slice kept = compute_slice(net, criterion(support(net, *f)), rakow_ctl{});
    // The idle step takes the place of one transition.
    return kept.transitions.size() + 1 < net.transition_count()
               ? std::make_unique<detail::slices_job>(asked, kept, meter)
               : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice

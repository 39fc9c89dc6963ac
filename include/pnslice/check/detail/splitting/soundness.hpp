// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/short_run.hpp>
#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/check/detail/jobs/reduced_subproblem.hpp>
#include <pnslice/check/detail/properties/dead_end.hpp>
#include <pnslice/check/detail/properties/workflow_net.hpp>
#include <pnslice/check/with_run.hpp>
#include <pnslice/explore/detail/search/explorer.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace pnslice::detail {

/// Classical soundness as three questions, each on its own reduced net. On an unbounded net those
/// might never end, but there a run that can be pumped leads to the fault.
class soundness_job final : public job {
public:
  soundness_job(problem& asked, workflow_net ends, budget& meter)
      : asked_(asked), meter_(meter), ends_(ends),
        net_(with_marking(asked.net(), ends.start(asked.net()))), compact_(net_, whole(net_)),
        tree_(meter), all_(std::in_place, compact_, meter) {
    parts_[0] = std::make_unique<reduced_subproblem>(
        asked, net_, formula::invariant(!ends.leaves_tokens(net_)), meter);
    parts_[1] = std::make_unique<reduced_subproblem>(asked, net_, can_always_finish(), meter);
    parts_[2] = asked.derive_on(net_, {examination::quasi_liveness});
  }

  job_status run(std::uint64_t work) override {
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const std::optional<answer<verdict>> found = advance(parts_.at(i), work / 3);
      if (found && !found->known())
        failure_ = found->failure();
      else if (found && !std::get<bool>(found->value().value))
        return lacks_run(static_cast<condition>(i), found->value())
                   ? await_run(found->value())
                   : fail(static_cast<condition>(i), found->value());
      else if (found)
        add_technique(proof_, found->value().techniques);
    }
    if (std::ranges::none_of(parts_, [](const auto& each) { return each != nullptr; }) &&
        !failure_ && !stuck_)
      return settle(proof_);
    if (all_)
      look_for_pump(work / 4);
    if (const auto found = advance(after_pump_, work); found && found->known())
      return blame_pump(found->value());
    if (stuck_ && !all_ && !after_pump_)
      return fail(condition::option_to_complete,
                  with_run(net_, can_always_finish(), std::move(*stuck_), meter_.remaining()));
    if (failure_ && !all_ && !after_pump_ && !parts_[0] && !parts_[1] && !parts_[2])
      throw search_stopped{*failure_};
    return job_status::working;
  }

private:
  enum class condition { proper_completion, option_to_complete, no_dead_transitions };

  [[nodiscard]] formula can_always_finish() const {
    return formula::invariant(formula::reachable(ends_.is_finished()));
  }

  job_status settle(verdict found) {
    found.warning = ends_.warning_about_start(asked_.net());
    asked_.settle(0, std::move(found));
    return job_status::done;
  }

  [[nodiscard]] bool lacks_run(condition failed, const verdict& found) const {
    return failed == condition::option_to_complete && !found.witness && asked_.options().witnesses;
  }

  /// If the net is unbounded, only the pump leads to a run.
  job_status await_run(verdict found) {
    stuck_ = std::move(found);
    parts_ = {};
    return job_status::working;
  }

  job_status fail(condition failed, verdict found) {
    if (failed == condition::proper_completion && found.witness) {
      found.witness = shortened(net_, ends_.leaves_tokens(net_), std::move(*found.witness));
      ends_.note_stranded(found, replay(net_, *found.witness));
    }
    if (failed == condition::option_to_complete && found.witness && asked_.options().witnesses)
      follow_to_dead_end(found);
    found.cycle.reset();
    found.cause = std::array{"proper completion", "option to complete", "no dead transitions"}.at(
        static_cast<std::size_t>(failed));
    return settle(std::move(found));
  }

  /// The witness ends as soon as completing is out of reach, where nothing looks wrong yet.
  void follow_to_dead_end(verdict& found) const {
    const petri_net doomed = with_marking(net_, replay(net_, *found.witness));
    const std::optional<dead_end> end = find_dead_end(doomed, meter_.remaining());
    if (!end)
      return;
    std::ranges::copy(end->run, std::back_inserter(*found.witness));
    const marking tokens = replay(doomed, end->run);
    ends_.note_stranded(found, tokens);
    found.waiting = waiting_at(net_, tokens, *end);
  }

  void look_for_pump(std::uint64_t work) {
    constexpr std::uint32_t most_explored = 2'000'000;
    const auto status = all_->run(
        [&](const explorer::visit& node) {
          tree_.extend(node.state, node.transitions, node.targets);
          return node.state < most_explored;
        },
        work);
    if (status == explorer::status::unbounded) {
      to_greater_ = tree_.path_to(all_->pump().first);
      to_lesser_ = tree_.path_to(all_->pump_start());
      lesser_net_ = with_marking(net_, replay(net_, to_lesser_));
      after_pump_ = asked_.derive_on(*lesser_net_, {formula::reachable(ends_.is_finished())});
    }
    if (status != explorer::status::paused)
      all_.reset();
  }

  /// Either the lesser marking cannot finish, or its way to the end leaves the surplus of the
  /// greater.
  job_status blame_pump(const verdict& finishes) {
    if (!std::get<bool>(finishes.value))
      return fail(condition::option_to_complete, {false, to_lesser_, finishes.techniques});
    verdict found{false, {}, finishes.techniques};
    if (finishes.witness)
      std::ranges::copy(*finishes.witness, std::back_inserter(found.witness.emplace(to_greater_)));
    return fail(condition::proper_completion, std::move(found));
  }

  problem& asked_;
  budget& meter_;
  workflow_net ends_;
  petri_net net_;
  /// By condition.
  std::array<std::unique_ptr<subproblem>, 3> parts_;
  verdict proof_{true};
  std::optional<verdict> stuck_;
  std::optional<unknown> failure_;

  compact_net compact_;
  search_tree tree_;
  std::optional<explorer> all_;
  firing_sequence to_lesser_;
  firing_sequence to_greater_;
  std::optional<petri_net> lesser_net_;
  std::unique_ptr<subproblem> after_pump_;
};

} // namespace pnslice::detail

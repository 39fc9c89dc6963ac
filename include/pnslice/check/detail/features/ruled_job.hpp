// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/timed/detail/real_run.hpp>
#include <pnslice/timed/detail/zone_graph.hpp>

#include <atomic>
#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace pnslice::detail {

/// What the techniques for a model with features are told beside the problem.
struct ruled_task {
  const firing_rule& whole;
  /// The same, or that of a slice which keeps the answer.
  const firing_rule& searched;
  /// Whether the bare net has all runs of the model.
  bool is_within_bare_net;
  bool wants_shortest;
  /// Runs with more tokens do not count.
  std::optional<wide_int> most_tokens;
  /// If not, tokens that no arc can take any more may be dropped.
  bool counts_all_tokens;
  /// Whether an answer might be another without `most_tokens`.
  std::atomic<bool> was_cut = false;

  [[nodiscard]] bool needs_zones() const { return whole.times.is_timed() || most_tokens; }
};

/// What a rule cannot do ends the search.
template <std::invocable Action>
auto stopping_on_errors(Action action) {
  try {
    return action();
  } catch (const input_error& failure) {
    throw search_stopped{{unknown::cause::unsupported, failure.what()}};
  } catch (const error& failure) {
    throw search_stopped{{unknown::cause::overflow, failure.what()}};
  }
}

class ruled_job : public job {
public:
  job_status run(std::uint64_t work) final {
    return stopping_on_errors(
        [&] { return advance(work) ? job_status::done : job_status::working; });
  }

protected:
  ruled_job(problem& asked, ruled_task& task, budget& meter)
      : asked_(asked), task_(task), meter_(meter) {}

  /// Says whether it has ended.
  virtual bool advance(std::uint64_t work) = 0;

  /// For a search that looks at the places of `seen`, or at all.
  [[nodiscard]] std::unique_ptr<zone_graph> make_zones(const formula* seen, zone_graph::joining how,
                                                       zone_detail::watch total = {}) const {
    const zone_detail kept{total, seen != nullptr && mentions(*seen, formula::op::deadlock),
                           seen != nullptr ? counted_for(*seen) : std::nullopt};
    return std::make_unique<zone_graph>(task_.searched, kept, how, task_.most_tokens, meter_);
  }

  [[nodiscard]] std::optional<place_set> counted_for(const formula& seen) const {
    return task_.counts_all_tokens ? std::nullopt : std::optional(support(asked_.net(), seen));
  }

  [[nodiscard]] std::string words_for(std::string_view method) const {
    return std::string(method) + (&task_.searched != &task_.whole ? " SLICING" : "");
  }

  /// For an answer that rests on all of the graph.
  template <std::derived_from<state_source> Graph>
  void note_exhausted(const Graph& graph) const {
    if (graph.was_cut())
      task_.was_cut = true;
  }

  /// Nothing if the model has no such run.
  [[nodiscard]] answer<std::optional<pnslice::run>>
  real_run(const pnslice::run& found, const formula& at_end, const firing_rule& found_in) const {
    constexpr std::uint64_t most_work = 2'000'000'000;
    budget own(meter_.remaining(), most_work);
    return within_limits([&] {
      return stopping_on_errors([&] {
        run_finisher finisher(task_.whole, found_in, own);
        return found.cycle_start ? finisher.endless(found, at_end)
                                 : finisher.ending_in(found.transitions, at_end);
      });
    });
  }

  /// For steps that an exact search has found. A limit costs the run, and not the verdict.
  [[nodiscard]] verdict with_real_run(verdict found, const pnslice::run& steps,
                                      const formula& at_end) const {
    if (!asked_.options().witnesses)
      return found;
    const auto real = real_run(steps, at_end, task_.searched);
    if (!real.known())
      found.missing_run = real.failure();
    else if (real.value())
      found.set_run(*real.value());
    else
      throw search_stopped{
          {unknown::cause::disagreement,
           "the search found a run that the model cannot play; please report this"}};
    return found;
  }

  problem& asked_;
  ruled_task& task_;
  budget& meter_;
};

} // namespace pnslice::detail

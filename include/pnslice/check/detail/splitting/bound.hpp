// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/check/detail/jobs/reduced_subproblem.hpp>
#include <pnslice/explore/detail/goal/pump_finder.hpp>
#include <pnslice/explore/detail/walk/step_chooser.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace pnslice::detail {

/// Closes a bound's interval from both ends: it asks whether the sum gets beyond the lower one, in
/// growing strides, and whether it gets to the upper one.
class interval_job final : public job {
public:
  interval_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter), bound_(*only_bound(asked)), random_(asked.options().seed) {}

  job_status run(std::uint64_t work) override {
    const std::uint64_t end = meter_.work() + work;
    for (bool has_news = true; has_news && meter_.work() < end && asked_.is_open(0);) {
      const auto [least, most] = asked_.bound_so_far();
      if (!most && stride_ > longest_stride)
        return job_status::done;
      const wide_int next = least + std::min(stride_, most ? (*most - least + 1) / 2 : stride_);
      const bool asks_both = most > next;
      has_news = inquire(from_below_, next, asks_both ? work / 2 : work) ||
                 (asks_both && inquire(from_above_, *most, work / 2));
      if (!has_news && !from_below_.search && !(asks_both && from_above_.search))
        return job_status::waiting;
    }
    return job_status::working;
  }

private:
  static constexpr wide_int longest_stride = wide_int{1} << 64U;

  /// Whether the sum reaches a value.
  struct inquiry {
    std::optional<wide_int> value;
    std::unique_ptr<subproblem> search;
  };

  /// Whether the interval has changed.
  bool inquire(inquiry& asking, wide_int value, std::uint64_t work) {
    const auto [least, most] = asked_.bound_so_far();
    if (!asking.value || *asking.value <= least || *asking.value > most.value_or(*asking.value)) {
      meter_.spend(16 * (asked_.net().arc_count() + 1000));
      asking = {value, std::make_unique<staged_subproblem>(
                           asked_, formula::reachable(bound_reaches(bound_, value)), meter_)};
    }
    const std::optional<answer<verdict>> found = advance(asking.search, work);
    if (!found || !found->known())
      return false;
    const verdict& result = found->value();
    if (!std::get<bool>(result.value)) {
      stride_ = 1;
      asked_.narrow_bound({least, *asking.value - 1}, result.techniques);
      return true;
    }
    stride_ = std::min(2 * stride_, 2 * longest_stride);
    asked_.narrow_bound({*asking.value, most}, result.techniques);
    if (result.witness && asked_.is_open(0))
      climb_on(*result.witness, result.techniques);
    return true;
  }

  /// Follows the run, and then walks uphill for as long as that gains something.
  void climb_on(const firing_sequence& run, const std::string& words) {
    constexpr std::size_t most_idle_steps = 300;
    constexpr std::size_t most_steps = 100'000;
    const compact_net& net = compact(asked_);
    wide_int highest = asked_.bound_so_far().least;
    const predicate summit(net, bound_reaches(bound_, highest + wide_int{most_steps} * most_steps));
    cursor here(net, meter_);
    step_chooser chooser(random_, meter_);
    chooser.adopt({&summit, random_.one_in(2), random_.one_in(2)});
    pump_finder pumps(net);
    wide_int sum = value_of(bound_.terms(), net.initial) + bound_.constant();
    for (std::size_t step = 0, end = run.size() + most_idle_steps;
         step < end && !here.enabled().empty(); ++step) {
      const std::uint32_t t =
          step < run.size() ? index(run[step]) : chooser.choose(here, here.enabled());
      meter_.spend(16 + (summit.sees(t) ? bound_.size() : 0));
      const wide_int before = sum;
      if (summit.sees(t))
        sum = here.peek(t, [&] { return value_of(bound_.terms(), here.tokens()); }) +
              bound_.constant();
      if (pumps.note(here.tokens(), t, before, sum))
        return asked_.settle(0, {unbounded{}, {}, "EXPLICIT PUMPING"});
      here.fire(t);
      if (sum > highest)
        end = std::clamp(step + most_idle_steps, end, run.size() + most_steps);
      highest = std::max(highest, sum);
    }
    asked_.narrow_bound({highest}, words);
  }

  problem& asked_;
  budget& meter_;
  const formula& bound_;
  random_source random_;
  wide_int stride_ = 1;
  inquiry from_below_;
  inquiry from_above_;
};

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/behaviour.hpp>
#include <pnslice/check/detail/census.hpp>
#include <pnslice/explore/detail/reachability_graph.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

// The jobs of the technique `search` that go through all markings.
namespace pnslice::detail {

[[nodiscard]] inline bool is_state_space_figure(const question& asked) {
  const examination* const kind = std::get_if<examination>(&asked);
  return kind != nullptr && *kind <= examination::max_token_per_marking;
}

/// These need less than the whole graph if they are asked alone.
[[nodiscard]] constexpr bool has_own_search(net_property property) noexcept {
  return property == net_property::safe || property == net_property::simply_live ||
         property == net_property::deadlock_free;
}

[[nodiscard]] inline bool is_behavioural(const question& asked) {
  const net_property* const property = std::get_if<net_property>(&asked);
  return property != nullptr && (needs_bounded_net(*property) || has_own_search(*property) ||
                                 *property == net_property::bounded);
}

class counting_job final : public job {
public:
  counting_job(problem& asked, budget& meter) : asked_(asked), all_(compact(asked), meter) {}

  job_status run(std::uint64_t work) override {
    const auto status = all_.run(
        [&](const explorer::visit& node) {
          edges_ += node.targets.size();
          most_in_all_ = std::max(most_in_all_, node.here.total());
          return true;
        },
        work);
    if (status == explorer::status::paused)
      return job_status::working;
    // In the order of `examination`.
    const std::array<wide_int, 4> figures{all_.states().size(), edges_, all_.states().here().peak(),
                                          most_in_all_};
    for (std::size_t i = 0; i < asked_.questions().size(); ++i) {
      const auto figure = static_cast<std::size_t>(std::get<examination>(asked_.questions()[i]));
      asked_.settle(i, {status == explorer::status::unbounded ? verdict::value_type(unbounded{})
                                                              : figures.at(figure),
                        {},
                        "EXPLICIT"});
    }
    return job_status::done;
  }

private:
  problem& asked_;
  explorer all_;
  wide_int edges_ = 0;
  wide_int most_in_all_ = 0;
};

/// Plain exploration meets many transitions at a time, and settles a small net. In a large one it
/// leaves the field to the searches for single transitions.
class census_job final : public job {
public:
  census_job(problem& asked, budget& meter)
      : meter_(meter), seen_(asked.shared<census>()), all_(compact(asked), meter) {}

  job_status run(std::uint64_t work) override {
    constexpr std::uint32_t most_explored = 2'000'000;
    const auto status =
        all_.run([&](const explorer::visit& node) { return seen_.note(node.here, meter_); }, work);
    if (status == explorer::status::unbounded || all_.states().size() > most_explored)
      return job_status::done;
    return status == explorer::status::paused ? job_status::working : seen_.conclude("EXPLICIT");
  }

private:
  budget& meter_;
  census& seen_;
  explorer all_;
};

class liveness_job final : public job {
public:
  liveness_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter), graph_(meter), all_(std::in_place, compact(asked), meter) {}

  job_status run(std::uint64_t work) override {
    const auto status = all_->run(
        [&](const explorer::visit& node) {
          graph_.add(node);
          return true;
        },
        work);
    if (status == explorer::status::paused)
      return job_status::working;
    all_.reset();
    if (status == explorer::status::unbounded)
      asked_.shared<token_sightings>().is_unbounded = true;
    else
      asked_.settle(0, {!graph_.find_lost_transition(graph_.condensed(meter_),
                                                     compact(asked_).transition_count(), meter_),
                        {},
                        "EXPLICIT"});
    return job_status::done;
  }

private:
  problem& asked_;
  budget& meter_;
  reachability_graph graph_;
  std::optional<explorer> all_;
};

/// On an unbounded net it leaves open what coverability can still decide.
class behaviour_job final : public job {
public:
  behaviour_job(problem& asked, budget& meter)
      : asked_(asked), behaviour_(asked.net(), compact(asked), meter) {}

  job_status run(std::uint64_t work) override {
    if (!behaviour_.explore(work))
      return job_status::working;
    for (std::size_t i = 0; i < asked_.questions().size(); ++i) {
      if (!asked_.is_open(i))
        continue;
      const auto found = within_limits(
          [&] { return behaviour_.check(std::get<net_property>(asked_.questions()[i])); });
      if (!found.known())
        asked_.give_up(i, found.failure());
      else if (found.value())
        asked_.settle(i, *found.value());
    }
    return job_status::done;
  }

private:
  problem& asked_;
  behaviour behaviour_;
};

} // namespace pnslice::detail

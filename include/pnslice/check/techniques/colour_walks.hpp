// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/problem.hpp>
#include <pnslice/colour/detail/walker.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace pnslice {
namespace detail {

/// Runs of the skeleton that may lead to the problem's goal.
struct walk_guides {
  explicit walk_guides(problem& /*asked*/) {}
  std::vector<firing_sequence> runs;
};

class colour_walks_job final : public job {
public:
  colour_walks_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter), walker_(colour::prepared_model::of(*asked.coloured()),
                                              *asked.goal(), asked.options().seed, meter) {}

  job_status run(std::uint64_t work) override {
    if (asked_.is_last_at_work() && walked_ > patient_work && !meter_.remaining().time)
      return job_status::done;
    walked_ += work;
    std::optional<coloured_run> found = walker_.run(work, asked_.shared<walk_guides>().runs);
    if (!found)
      return job_status::working;
    asked_.settle_goal({.value = true,
                        .witness = std::move(found->transitions),
                        .techniques = "COLOURED_WALK",
                        .bindings = std::move(found->bindings)});
    return job_status::done;
  }

private:
  /// Walks cannot prove that there is no run, so without a time limit they stop here.
  static constexpr std::uint64_t patient_work = 1'000'000'000;

  problem& asked_;
  budget& meter_;
  colour::walker walker_;
  std::uint64_t walked_ = 0;
};

} // namespace detail

namespace techniques {

/// Seeded walks on coloured markings, which match inscriptions against the tokens that are there.
struct colour_walks {
  static constexpr std::string_view name = "colour_walks";
  static constexpr bool takes_colours = true;

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    return asked.coloured() != nullptr && asked.goal() != nullptr && asked.options().random_walks
               ? std::make_unique<detail::colour_walks_job>(asked, meter)
               : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice

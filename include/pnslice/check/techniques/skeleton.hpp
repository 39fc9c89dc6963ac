// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/check/detail/jobs/reduced_subproblem.hpp>
#include <pnslice/check/techniques/colour_walks.hpp>
#include <pnslice/colour/detail/skeleton.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

namespace pnslice {
namespace detail {

/// Shared by all problems about one coloured net.
struct shared_skeleton {
  explicit shared_skeleton(const petri_net& /*shape*/) {}

  [[nodiscard]] static const colour::skeleton& of(problem& asked) {
    std::optional<colour::skeleton>& made = asked.shared<shared_skeleton>().made_;
    return made ? *made : made.emplace(colour::prepared_model::of(*asked.coloured()));
  }

private:
  std::optional<colour::skeleton> made_;
};

/// What the skeleton cannot reach, the coloured net cannot. What it can reach gives the walks a
/// guide.
class skeleton_goal_job final : public job {
public:
  skeleton_goal_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter), bare_(shared_skeleton::of(asked)) {
    search_for(bare_.implied_by(*asked.goal()));
  }

  job_status run(std::uint64_t work) override {
    if (search_->run(work) != job_status::done)
      return job_status::working;
    const answer<verdict> found = search_->result();
    if (!found.known())
      return job_status::done;
    if (!std::get<bool>(found.value().value) && !is_hopeful_) {
      verdict proof{false, {}, found.value().techniques};
      add_technique(proof, "SKELETON");
      asked_.settle_goal(std::move(proof));
      return job_status::done;
    }
    if (found.value().witness && !found.value().witness->empty())
      asked_.shared<walk_guides>().runs.push_back(*found.value().witness);
    const formula likely = bare_.implied_by(*asked_.goal(), true);
    if (std::exchange(is_hopeful_, true) || !asked_.has_job(techniques::colour_walks::name) ||
        likely == bare_.implied_by(*asked_.goal()))
      return job_status::done;
    search_for(likely);
    return job_status::working;
  }

private:
  void search_for(formula goal) {
    search_ = std::make_unique<reduced_subproblem>(asked_, bare_.net(),
                                                   formula::reachable(std::move(goal)), meter_);
  }

  problem& asked_;
  budget& meter_;
  const colour::skeleton& bare_;
  std::unique_ptr<subproblem> search_;
  bool is_hopeful_ = false;
};

/// The skeleton's bound is the coloured net's, if that can reach it.
class skeleton_bound_job final : public job {
public:
  skeleton_bound_job(problem& asked, budget& meter)
      : asked_(asked),
        search_(std::make_unique<reduced_subproblem>(asked, shared_skeleton::of(asked).net(),
                                                     *asked.only<formula>(), meter)) {}

  job_status run(std::uint64_t work) override {
    if (search_->run(work) != job_status::done)
      return job_status::working;
    const answer<verdict> found = search_->result();
    if (!found.known())
      return job_status::done;
    if (const wide_int* const limit = std::get_if<wide_int>(&found.value().value)) {
      limit_ = *limit;
      asked_.narrow_bound({asked_.bound_so_far().least, limit_}, "SKELETON");
      search_ = asked_.derive(formula::reachable(bound_reaches(*asked_.only<formula>(), limit_)));
      return job_status::working;
    }
    if (found.value().value == verdict::value_type(true))
      asked_.settle(0, {limit_, {}, found.value().techniques + " SKELETON"});
    return job_status::done;
  }

private:
  problem& asked_;
  std::unique_ptr<subproblem> search_;
  wide_int limit_ = 0;
};

} // namespace detail

namespace techniques {

/// Asks about the coloured net without its colours, which can do all that it can.
struct skeleton {
  static constexpr std::string_view name = "skeleton";
  static constexpr bool takes_colours = true;

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    if (asked.coloured() == nullptr)
      return nullptr;
    if (asked.goal() != nullptr)
      return std::make_unique<detail::skeleton_goal_job>(asked, meter);
    const auto* const f = asked.only<formula>();
    return f != nullptr && fragment_of(*f) == fragment::bound &&
                   detail::shared_skeleton::of(asked).counts(*f)
               ? std::make_unique<detail::skeleton_bound_job>(asked, meter)
               : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/schedule/common_jobs.hpp>
#include <pnslice/check/detail/schedule/footprint.hpp>
#include <pnslice/check/techniques/unfolding.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The work that many formulas share. It answers some of them, and may give up at any time.
class common_search {
public:
  common_search(const workshop& shop, std::vector<question> formulas);

  /// Asks `is_open` before the turn, and tells `settle` what the turn has found.
  job_status run(std::uint64_t work, const std::function<bool(std::size_t)>& is_open,
                 const std::function<void(std::size_t, verdict)>& settle) {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < all_->questions().size(); ++i)
      if (!is_open(i))
        all_->give_up(i, {});
      else if (all_->is_open(i))
        open.push_back(i);
    const answer<job_status> status = within_limits([&] { return all_->run(work); });
    for (const std::size_t i : open)
      if (!all_->is_open(i))
        settle(i, all_->result(i).value());
    return status.known() ? status.value() : job_status::done;
  }

private:
  template <std::derived_from<job> Job>
  struct part {
    static constexpr std::string_view name = Job::name;
    static constexpr bool takes_colours = true;
    workshop* usual;

    [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& /*meter*/) const {
      if constexpr (requires { Job::applies(asked); })
        if (!Job::applies(asked))
          return nullptr;
      return std::make_unique<Job>(asked, *usual);
    }
  };

  /// If the technique that it stands for is among the chosen ones.
  template <std::derived_from<job> Job>
  void add() {
    if (std::ranges::count(usual_.techniques, Job::name, &any_technique::name) != 0)
      parts_.emplace_back(part<Job>{&usual_});
  }

  workshop usual_;
  std::vector<any_technique> parts_;
  workshop own_;
  std::optional<attempt> all_;
};

/// Unfolds the whole net, for a common search and for whichever formula has not unfolded its own
/// part by then.
class common_unfolding final : public job {
public:
  static constexpr std::string_view name = techniques::unfolding::name;

  common_unfolding(problem& asked, workshop& shop)
      : asked_(asked), usual_(shop),
        unfolder_(std::in_place, *asked.coloured(), options_, shop.meter) {}

  job_status run(std::uint64_t work) override {
    if (!search_) {
      if (!is_found_ && !(is_found_ = unfolder_->run(work)))
        return job_status::working;
      if (credit_ += work; credit_ < unfolder_->item_count() * work_to_build_an_item)
        return job_status::working;
      start_search();
    }
    search_->run(
        work, [&](std::size_t i) { return asked_.is_open(i); },
        [&](std::size_t i, verdict found) {
          asked_.settle(i, lifted(std::move(found), *unfolded_, usual_.meter));
        });
    return job_status::working; // Its end would free the unfolding.
  }

private:
  static constexpr std::uint64_t work_to_build_an_item = 10;

  void start_search() {
    unfolded_ = std::make_shared<const unfolded_net>(
        colour::unfolded_builder(*unfolder_, options_.criterion, usual_.meter).build(false));
    unfolder_.reset();
    held_.emplace(unfolded_->net, usual_.meter);
    with_size_limit([&] {
      std::vector<question> formulas;
      for (const question& each : asked_.questions())
        formulas.emplace_back(unfolded_->translate(std::get<formula>(each)));
      search_ = std::make_unique<common_search>(usual_.on(unfolded_->net, analyses_),
                                                std::move(formulas));
    });
    asked_.shared<unfolding_shelf>().whole = unfolded_;
  }

  problem& asked_;
  workshop& usual_;
  unfold_options options_;
  std::optional<colour::unfolder> unfolder_;
  bool is_found_ = false;
  std::uint64_t credit_ = 0;
  std::shared_ptr<const unfolded_net> unfolded_;
  std::optional<net_on_budget> held_;
  typed_store analyses_;
  std::unique_ptr<common_search> search_;
};

inline common_search::common_search(const workshop& shop, std::vector<question> formulas)
    : usual_(shop), own_(shop) {
  if (shop.coloured != nullptr) {
    add<common_unfolding>();
  } else {
    add<common_walks>();
    add<common_tries>();
    if (!shop.options.bloom_filter) {
      add<common_equation>();
      add<common_diagram>();
    }
  }
  own_.techniques = parts_;
  own_.thread = {};
  all_.emplace(own_, std::move(formulas));
}

} // namespace pnslice::detail

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/check/detail/behaviour.hpp>
#include <pnslice/check/detail/examinations.hpp>
#include <pnslice/check/detail/formula_check.hpp>
#include <pnslice/check/detail/siphons.hpp>
#include <pnslice/check/detail/structure.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>

namespace pnslice::detail {

/// Answers a list of questions about one net, and keeps what several of them share.
class embedded_session {
public:
  embedded_session(const petri_net& net, std::span<const question> questions,
                   const search_options& options, const limits& bounds)
      : net_(net), options_(options), bounds_(bounds),
        shares_graph_(std::ranges::any_of(questions, [](const question& asked) {
          return std::holds_alternative<net_property>(asked) &&
                 needs_bounded_net(std::get<net_property>(asked));
        })) {}

  [[nodiscard]] answer<verdict> operator()(const formula& f) {
    return searching(
        [&](const search_context& search) { return check_formula(search, over_places(net_, f)); });
  }

  [[nodiscard]] answer<verdict> operator()(examination asked) {
    switch (asked) {
    case examination::reachability_deadlock:
      return (*this)(formula::reachable(formula::deadlock()));
    case examination::one_safe:
      return searching(check_one_safe);
    case examination::quasi_liveness:
      return searching(check_quasi_liveness);
    case examination::liveness:
      return searching(check_liveness);
    case examination::stable_marking:
      return searching(check_stable_marking);
    default:
      if (!figures_)
        figures_ = searching(count_states);
      if (!figures_->known())
        return figures_->failure();
      return verdict{figures_->value().at(static_cast<std::size_t>(asked)), {}, "EXPLICIT"};
    }
  }

  [[nodiscard]] answer<verdict> operator()(net_property property) {
    using enum net_property;
    if (!structure_)
      structure_.emplace(net_);
    if (auto found = structure_->check(property))
      return std::move(*found);
    if (property == siphons || property == traps)
      return within_limits([&] {
        budget meter(bounds_, options_.siphon_work_budget);
        return verdict{siphon_search(net_, property == traps, meter).run(), {}, "TOPOLOGICAL"};
      });
    if (property == bounded && never_grows(compact()))
      return verdict{true, {}, "TOPOLOGICAL"};

    // Three of these also have a search of their own, which needs less than the whole graph.
    const bool has_own_search =
        property == safe || property == simply_live || property == deadlock_free;
    if (shares_graph_ || !has_own_search) {
      answer<std::optional<verdict>> read = from_graph(property);
      if (read.known() && read.value())
        return *std::move(read).value();
      if (!has_own_search)
        return read.failure();
    }
    if (property == deadlock_free)
      return searching(
          [](const search_context& search) { return negated(search.reach(formula::deadlock())); });
    return searching(property == safe ? check_one_safe : check_quasi_liveness);
  }

private:
  const compact_net& compact() {
    if (!compact_)
      compact_.emplace(net_, whole(net_));
    return *compact_;
  }

  template <class Search>
  [[nodiscard]] auto searching(Search search)
      -> answer<std::invoke_result_t<Search, const search_context&>> {
    return within_limits([&] {
      budget meter(bounds_);
      meter.spend(0);
      auto found = search(search_context{compact(), options_, meter});
      if constexpr (std::same_as<decltype(found), verdict>)
        found.states = meter.states();
      return found;
    });
  }

  [[nodiscard]] answer<std::optional<verdict>> from_graph(net_property property) {
    if (!behaviour_)
      behaviour_ =
          within_limits([&] { return std::make_unique<behaviour>(net_, compact(), bounds_); });
    if (!behaviour_->known())
      return behaviour_->failure();
    return within_limits([&] { return behaviour_->value()->check(property); });
  }

  const petri_net& net_;
  const search_options& options_;
  const limits& bounds_;
  bool shares_graph_;
  std::optional<compact_net> compact_;
  std::optional<structure> structure_;
  std::optional<answer<state_space_figures>> figures_;
  std::optional<answer<std::unique_ptr<behaviour>>> behaviour_;
};

} // namespace pnslice::detail

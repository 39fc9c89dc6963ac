// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/check/detail/examinations.hpp>
#include <pnslice/check/detail/formula_check.hpp>
#include <pnslice/check/search_options.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pnslice {
namespace detail {

/// Answers questions about one net, and keeps what several of them share.
class embedded_session {
public:
  embedded_session(const petri_net& net, const search_options& options, const limits& bounds)
      : net_(net), options_(options), bounds_(bounds) {}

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
      return searching([](const search_context& search) {
        return verdict{!find_dead_transition(search), {}, "EXPLICIT"};
      });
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

private:
  template <class Search>
  [[nodiscard]] auto searching(Search search)
      -> answer<std::invoke_result_t<Search, const search_context&>> {
    return within_limits([&] {
      budget meter(bounds_);
      meter.spend(0);
      if (!compact_)
        compact_.emplace(net_, whole(net_));
      return search(search_context{*compact_, options_, meter});
    });
  }

  const petri_net& net_;
  const search_options& options_;
  const limits& bounds_;
  std::optional<compact_net> compact_;
  std::optional<answer<state_space_figures>> figures_;
};

} // namespace detail

/// The checker that is always there: explicit search on one thread, for CTL, bounds and the
/// contest's examinations. LTL is unsupported. See docs/checking.md for its methods.
struct embedded_checker {
  search_options options{};

  [[nodiscard]] static std::string name() { return "builtin"; }

  [[nodiscard]] answer<verdict> check(const petri_net& net, const question& asked,
                                      const limits& bounds = {}) const {
    return std::move(check_all(net, {&asked, 1}, bounds)[0]);
  }

  /// Questions about the whole state space share one exploration.
  [[nodiscard]] std::vector<answer<verdict>> check_all(const petri_net& net,
                                                       std::span<const question> questions,
                                                       const limits& bounds = {}) const {
    detail::embedded_session session(net, options, bounds);
    std::vector<answer<verdict>> answers;
    for (const question& asked : questions)
      answers.push_back(std::visit(session, asked));
    return answers;
  }
};

} // namespace pnslice

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/check/detail/embedded_session.hpp>
#include <pnslice/check/search_options.hpp>

#include <span>
#include <string>
#include <vector>

namespace pnslice {

/// The checker that is always there: explicit search on one thread, for CTL, bounds, the contest's
/// examinations and the net properties. LTL is unsupported. See docs/checking.md for its methods.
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
    detail::embedded_session session(net, questions, options, bounds);
    std::vector<answer<verdict>> answers;
    for (const question& asked : questions)
      answers.push_back(std::visit(session, asked));
    return answers;
  }
};

} // namespace pnslice

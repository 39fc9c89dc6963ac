// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/core/detail/api.hpp>

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace pnslice {

/// Several checkers as one.
class combined_checker {
public:
  enum class mode {
    /// The first that supports a question answers it.
    first_supporting,
    /// All are asked. If two disagree, the answer is unknown and its reason names them.
    /// If one fails, the verdict has a warning.
    cross_check,
  };

  explicit combined_checker(std::vector<any_checker> checkers, mode how = mode::first_supporting)
      : checkers_(std::move(checkers)), how_(how) {}

  [[nodiscard]] std::string name() const {
    std::string names;
    for (const any_checker& each : checkers_)
      names += (names.empty() ? "" : ",") + each.name();
    return names;
  }

  [[nodiscard]] answer<verdict> check(const petri_net& net, const question& asked,
                                      const limits& bounds = {}) const {
    return detail::ask_one(*this, net, asked, bounds);
  }

  /// The limits hold for each checker.
  [[nodiscard]] PNSLICE_API std::vector<answer<verdict>>
  check_all(const petri_net& net, std::span<const question> questions,
            const limits& bounds = {}) const;

private:
  std::vector<any_checker> checkers_;
  mode how_;
};

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/check/detail/impl/combined_checker.hpp>
#endif

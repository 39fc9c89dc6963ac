// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/problem.hpp>
#include <pnslice/core/detail/api.hpp>
#include <pnslice/explore/detail/prefix/sat_solver.hpp>

#include <memory>
#include <string_view>

namespace pnslice::techniques {

/// Decides a goal on a complete finite prefix of the net's unfolding. The net must be safe.
struct prefix {
  static constexpr std::string_view name = "prefix";
  /// Without one, it searches the prefix by branch and bound. See prefix_cadical.hpp.
  detail::sat_solver_maker make_solver = nullptr;

  [[nodiscard]] PNSLICE_API std::unique_ptr<job> start(problem& asked, budget& meter) const;
};

} // namespace pnslice::techniques

#ifndef PNSLICE_COMPILED
#include <pnslice/check/detail/impl/prefix.hpp>
#endif

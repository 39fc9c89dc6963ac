// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>

#include <memory>
#include <optional>
#include <span>

namespace pnslice::detail {

/// Another project's SAT solver. Variables count from 1, and a minus sign negates.
class sat_solver {
public:
  sat_solver() = default;
  sat_solver(const sat_solver&) = delete;
  sat_solver& operator=(const sat_solver&) = delete;
  virtual ~sat_solver() = default;

  virtual void add(std::span<const int> clause) = 0;
  /// Whether the clauses can be met. Nothing if that takes more conflicts, or meets a limit.
  [[nodiscard]] virtual std::optional<bool> solve(int conflicts, budget& meter) = 0;
  [[nodiscard]] virtual bool is_true(int variable) = 0;
};

using sat_solver_maker = std::unique_ptr<sat_solver> (*)();

} // namespace pnslice::detail

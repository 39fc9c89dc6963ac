// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/techniques/prefix.hpp>

#include <algorithm>
#include <cadical.hpp>
#include <concepts>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <optional>
#include <span>
#include <vector>

// The only header that needs CaDiCaL. Whoever includes it links that library.
namespace pnslice {
namespace detail {

class cadical_solver final : public sat_solver, CaDiCaL::Terminator {
public:
  cadical_solver() {
    solver_.set("quiet", 1);
    solver_.connect_terminator(this);
  }

  void add(std::span<const int> clause) override {
    for (const int literal : clause) // Not within a clause.
      while (std::ssize(variables_) <= std::abs(literal))
        variables_.push_back(fresh_variable(solver_));
    for (const int literal : clause)
      solver_.add(literal < 0 ? -own(-literal) : own(literal));
    solver_.add(0);
  }

  std::optional<bool> solve(int conflicts, budget& meter) override {
    constexpr int satisfiable = 10;
    meter_ = &meter;
    solver_.limit("conflicts", conflicts);
    const int outcome = solver_.solve();
    return outcome == 0 ? std::nullopt : std::optional(outcome == satisfiable);
  }

  bool is_true(int variable) override {
    return variable < std::ssize(variables_) && solver_.val(own(variable)) > 0;
  }

private:
  /// With the option `factor`, newer releases add variables of their own, and want ours declared.
  template <std::same_as<CaDiCaL::Solver> Solver>
  int fresh_variable(Solver& solver) const {
    if constexpr (requires { solver.declare_one_more_variable(); })
      return solver.declare_one_more_variable();
    else
      return std::max(solver.vars(), variables_.back()) + 1;
  }

  [[nodiscard]] int own(int variable) const {
    return variables_[static_cast<std::size_t>(variable)];
  }

  bool terminate() override {
    return !within_limits([&] {
              meter_->check_limits();
              return true;
            }).known();
  }

  CaDiCaL::Solver solver_;
  /// The solver's number for each of ours, which count from 1.
  std::vector<int> variables_{0};
  budget* meter_ = nullptr;
};

} // namespace detail
namespace techniques {

[[nodiscard]] inline prefix prefix_with_cadical() {
  return {[]() -> std::unique_ptr<detail::sat_solver> {
    return std::make_unique<detail::cadical_solver>();
  }};
}

} // namespace techniques
} // namespace pnslice

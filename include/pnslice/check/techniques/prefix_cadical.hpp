// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/techniques/prefix.hpp>

#include <cadical.hpp>
#include <memory>
#include <optional>
#include <span>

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
    for (const int literal : clause)
      solver_.add(literal);
    solver_.add(0);
  }

  std::optional<bool> solve(int conflicts, budget& meter) override {
    constexpr int satisfiable = 10;
    meter_ = &meter;
    solver_.limit("conflicts", conflicts);
    const int outcome = solver_.solve();
    return outcome == 0 ? std::nullopt : std::optional(outcome == satisfiable);
  }

  bool is_true(int variable) override { return solver_.val(variable) > 0; }

private:
  bool terminate() override {
    return !within_limits([&] {
              meter_->check_limits();
              return true;
            }).known();
  }

  CaDiCaL::Solver solver_;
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

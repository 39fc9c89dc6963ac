// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/answer.hpp>
#include <pnslice/core/limits.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

namespace pnslice::detail {

/// Unwinds a search that met a limit. It never leaves the library.
struct search_stopped {
  unknown failure;
};

/// Meters a search against its limits. Work is counted in rough units of one arc visited.
class budget {
public:
  static constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

  explicit budget(limits bounds, std::uint64_t max_work = endless)
      : bounds_(std::move(bounds)), max_work_(max_work) {}

  /// Throws search_stopped once a limit is reached.
  void spend(std::uint64_t work) {
    work_ += work;
    if (work_ >= next_check_) [[unlikely]]
      check();
  }

  /// Throws search_stopped unless the search may hold this many bytes in all.
  void require_memory(std::size_t bytes) const {
    if (bounds_.memory && bytes > *bounds_.memory)
      throw search_stopped{{unknown::cause::memory_limit, "the memory limit was reached"}};
  }

  void count_state() noexcept { ++states_; }
  [[nodiscard]] std::uint64_t work() const noexcept { return work_; }

private:
  using clock = std::chrono::steady_clock;
  static constexpr std::uint64_t work_between_checks = 1U << 14U;
  static constexpr std::chrono::duration<double> report_interval{0.1};

  void check() {
    if (work_ > max_work_)
      throw search_stopped{{unknown::cause::work_limit, "the work budget was spent"}};
    if (bounds_.stop.stop_requested())
      throw search_stopped{{unknown::cause::cancelled, "the search was cancelled"}};
    const std::chrono::duration<double> elapsed = clock::now() - start_;
    if (bounds_.time && elapsed >= *bounds_.time)
      throw search_stopped{{unknown::cause::time_limit, "the time limit was reached"}};
    if (bounds_.on_progress && elapsed >= next_report_) {
      next_report_ = elapsed + report_interval;
      bounds_.on_progress({.elapsed = elapsed, .states = states_});
    }
    next_check_ = max_work_ - work_ < work_between_checks ? max_work_ : work_ + work_between_checks;
  }

  limits bounds_;
  std::uint64_t max_work_;
  std::uint64_t work_ = 0;
  std::uint64_t next_check_ = 0;
  std::uint64_t states_ = 0;
  clock::time_point start_ = clock::now();
  std::chrono::duration<double> next_report_ = report_interval;
};

} // namespace pnslice::detail

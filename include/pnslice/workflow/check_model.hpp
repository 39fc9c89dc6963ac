// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/portfolio.hpp>
#include <pnslice/core/detail/api.hpp>
#include <pnslice/model/model.hpp>

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

namespace pnslice {

struct check_options {
  /// As in `limits`, for each question.
  std::optional<std::chrono::duration<double>> time{};
  std::optional<std::size_t> memory{};
  /// A run that shows the verdict, where there is one.
  bool run = false;
  /// A shortest one, or none. Unknown for a question that is not about reaching a goal.
  bool shortest = false;
  bool reasons = false;
  /// Reasons call nodes by their names.
  bool use_names = false;
  /// The most that a run may add to the time, and the reasons likewise.
  std::optional<std::chrono::duration<double>> time_for_extras{};
  std::stop_token stop{};
  std::function<void(const progress&)> on_progress{};
  /// Without a `reduction_effort` in its options, nothing is sliced or reduced first.
  portfolio builtin{};
  /// Is asked in place of the built-in one, and only about place/transition nets.
  std::optional<any_checker> checker{};
  /// Sees the net on which a lone formula is checked, unless reducing it decides the formula.
  std::function<void(const petri_net&)> on_reduced{};

  [[nodiscard]] limits bounds() const { return {time, memory, stop, on_progress}; }
};

/// The answers are about the model itself. Where it has a feature that no technique handles, they
/// are unknown, and the reason names the feature and its line. Formulas are over its bare net.
[[nodiscard]] PNSLICE_API std::vector<answer<verdict>>
check_all(const model& whole, std::span<const question> questions,
          const check_options& options = {});

/// The same, but each answer is handed over with its position as soon as it is known.
PNSLICE_API void check_each(const model& whole, std::span<const question> questions,
                            const check_options& options,
                            const std::function<void(std::size_t, answer<verdict>)>& on_answer);

[[nodiscard]] inline answer<verdict> check(const model& whole, const question& asked,
                                           const check_options& options = {}) {
  return std::move(check_all(whole, {&asked, 1}, options).at(0));
}

/// For a formula as people type it. Throws parse_error.
[[nodiscard]] PNSLICE_API answer<verdict> check(const model& whole, std::string_view formula_text,
                                                const check_options& options = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/workflow/detail/impl/check_model.hpp>
#endif

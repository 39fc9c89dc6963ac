// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/io/task.hpp>
#include <pnslice/model/model.hpp>
#include <pnslice/reduce/reduce.hpp>

#include <cstddef>
#include <optional>

namespace pnslice {

struct reduced_task {
  reduced_net reduced;
  /// Of the net that was reduced, which for a coloured model is a part of its unfolding.
  std::size_t places_before = 0;
  std::size_t transitions_before = 0;
  /// With the `map.json` that leads a run back to the model.
  std::optional<checking_task> files{};
};

/// Shrinks a model for a formula and, given a format, makes the files for another checker. Throws
/// parse_error if the model has a feature that bears on the formula, colours apart.
[[nodiscard]] PNSLICE_API reduced_task reduce_to_task(const model& whole,
                                                      const named_formula& asked,
                                                      std::optional<net_format> format,
                                                      const limits& bounds = {},
                                                      const reduce_options& options = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/workflow/detail/impl/reduced_task.hpp>
#endif

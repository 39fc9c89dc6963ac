// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/workflow/check_model.hpp>
#include <pnslice/workflow/compare.hpp>

#include <span>
#include <utility>
#include <vector>

namespace pnslice {

/// A model with its unfolding, by whose ids it is compared. So a coloured net can be compared with
/// a plain one.
struct compared_model {
  model whole;
  petri_net net;

  /// Throws as `model::unfolded` does.
  explicit compared_model(model given, limits bounds = {})
      : whole(std::move(given)),
        net(whole.unfolded({.merge_symmetric = false}, std::move(bounds), {feature::fairness})
                .net) {}
};

/// One finding for each question, as a `net_comparer` gives them. Formulas are over `before.net`.
[[nodiscard]] PNSLICE_API std::vector<finding> compare_models(const compared_model& before,
                                                              const compared_model& after,
                                                              std::span<const question> questions,
                                                              const check_options& options = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/workflow/detail/impl/compare_models.hpp>
#endif

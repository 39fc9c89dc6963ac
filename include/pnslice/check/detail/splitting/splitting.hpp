// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/splitting/bound.hpp>
#include <pnslice/check/detail/splitting/family.hpp>
#include <pnslice/check/detail/splitting/liveness.hpp>
#include <pnslice/check/detail/splitting/operands.hpp>
#include <pnslice/check/detail/splitting/properties.hpp>
#include <pnslice/check/detail/splitting/soundness.hpp>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

namespace pnslice::detail {

/// Derives smaller questions for the other techniques. Every portfolio has it.
struct splitting {
  static constexpr std::string_view name = "splitting";
  static constexpr bool takes_colours = true;

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    if (const auto* const f = asked.only<formula>(); f != nullptr && is_boolean_combination(*f))
      return std::make_unique<operands_job>(asked, *f, meter);
    if (asked.coloured() != nullptr)
      return nullptr;
    if (census::family_of(asked))
      return std::make_unique<family_job>(asked, meter);
    if (only_bound(asked) != nullptr)
      return std::make_unique<interval_job>(asked, meter);
    if (asks_only(asked, examination::liveness) && asked.net().transition_count() != 0)
      return std::make_unique<liveness_refutation_job>(asked, meter);
    if (asks_only(asked, net_property::sound))
      return start_on_soundness(asked, meter);
    return std::ranges::any_of(asked.questions(), needs_whole_graph)
               ? std::make_unique<properties_job>(asked, meter)
               : nullptr;
  }

private:
  static std::unique_ptr<job> start_on_soundness(problem& asked, budget& meter) {
    const std::optional<workflow_net> ends = workflow_net::of(asked);
    return ends ? std::make_unique<soundness_job>(asked, *ends, meter) : nullptr;
  }
};

} // namespace pnslice::detail

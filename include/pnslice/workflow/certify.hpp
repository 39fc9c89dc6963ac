// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/evidence/stored_answer.hpp>
#include <pnslice/workflow/check_model.hpp>

#include <optional>

namespace pnslice {

/// The answer as it can be stored, with evidence if that is found within the options' limits and a
/// few seconds of work. Such evidence has passed `verify`.
[[nodiscard]] PNSLICE_API stored_answer certify(const evidence_subject& subject,
                                                const named_formula& asked,
                                                const answer<verdict>& found,
                                                const check_options& options = {});

/// The stored verdict, if its evidence holds for this version of the model, or does once its run is
/// mended. `stored` then has that evidence, and this version's core.
[[nodiscard]] PNSLICE_API std::optional<verdict>
reuse(const evidence_subject& subject, stored_answer& stored, const limits& bounds = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/workflow/detail/impl/certify.hpp>
#endif

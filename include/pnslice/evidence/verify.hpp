// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/evidence/stored_answer.hpp>

#include <string>

namespace pnslice {

enum class evidence_status { valid, invalid, none };

struct verification {
  evidence_status status;
  /// Why it is invalid.
  std::string reason{};
};

/// Whether the evidence shows the verdict for this model. It makes no search, and shares no code
/// with the checker. Throws limit_error if a coloured model cannot be unfolded.
[[nodiscard]] PNSLICE_API verification verify(const evidence_subject& subject,
                                              const stored_answer& stored);

/// What `verify` checks, as SMT-LIB in which every `check-sat` must be `unsat`. It leaves out the
/// multipliers and cases, which a solver finds anew. Throws input_error if there is nothing to ask.
[[nodiscard]] PNSLICE_API std::string format_smt(const evidence_subject& subject,
                                                 const stored_answer& stored);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/evidence/detail/impl/verify.hpp>
#endif

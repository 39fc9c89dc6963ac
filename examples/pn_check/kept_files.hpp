// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "pn_check/checks.hpp"

#include <pnslice/evidence/stored_answer.hpp>

#include <optional>
#include <vector>

// The files of --junit, --evidence and --reuse.
namespace pn_check {

/// Throws unless they can be written and replace nothing else. Call it before any work is done.
void require_separate_files(const request& asked);

/// The first run of a script that reuses its own evidence has none yet.
[[nodiscard]] std::vector<pnslice::stored_answer>
read_earlier(const request& asked, const pnslice::evidence_subject& subject);

/// With --only, the file that is being renewed keeps its other answers.
void write_evidence(const request& asked, const pnslice::evidence_subject& subject,
                    std::vector<std::optional<pnslice::stored_answer>> fresh,
                    const std::vector<pnslice::stored_answer>& earlier);

} // namespace pn_check

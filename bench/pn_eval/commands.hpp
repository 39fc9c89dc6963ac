// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "pn_eval/plan.hpp"

#include <string>
#include <vector>

namespace pn_eval {

/// Does the shard's tasks that its journal lacks. If it is the only shard, reports on them.
void evaluate(const request& asked);

/// Reports on the journals in these folders, which must hold every task between them.
void merge(const std::vector<std::string>& folders, const std::string& output);

/// Compares the checker's techniques on the reachability formulas of contest instances. Of the
/// request, only the limits and the jobs count.
void measure_savings(const std::vector<std::string>& instances, const request& asked);

} // namespace pn_eval

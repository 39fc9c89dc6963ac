// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <cstddef>
#include <functional>

namespace pn_eval {

/// Does the tasks 0 to count - 1, starting them in that order, and shows progress on stderr. The
/// first exception ends the work and is thrown on.
void for_each_task(std::size_t count, std::size_t threads,
                   const std::function<void(std::size_t)>& task);

} // namespace pn_eval

// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "pn_web/settings.hpp"

namespace pn_web {

/// Prints the URL, and answers requests until the program is ended.
void serve(const settings& chosen);

} // namespace pn_web

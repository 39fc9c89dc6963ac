// SPDX-License-Identifier: BSL-1.0
#pragma once

// All that a rule needs: the concept `reduction_rule`, `any_rule`, and the net that it works on.
#include <pnslice/reduce/detail/any_rule.hpp>
#include <pnslice/reduce/reducible_net.hpp>

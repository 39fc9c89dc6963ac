// SPDX-License-Identifier: BSL-1.0
#pragma once

// Without this, Boost 1.74 prints a note about its own use of placeholders.
#ifndef BOOST_BIND_GLOBAL_PLACEHOLDERS
#define BOOST_BIND_GLOBAL_PLACEHOLDERS
#endif

#include <boost/property_tree/json_parser.hpp>

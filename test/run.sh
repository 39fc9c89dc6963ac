#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Installs what is missing, builds everything and runs the tests. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
source cmake/prerequisites.sh

require_build_tools catch2 file git graphviz xz-utils z3
cmake -B build -DPNSLICE_BUILD_PROGRAMS=ON -DPNSLICE_BUILD_TESTS=ON "$@"
cmake --build build --parallel "$(cores)"
ctest --test-dir build --parallel "$(cores)" --output-on-failure --no-tests=error

#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# The seconds that including the core and one slicer adds: to an empty file, and to one that has some
# usual standard headers. Each time is the least of three.
# Usage: [CXX=COMPILER] bench/compile-time.sh
set -euo pipefail
cd "$(dirname "$0")/../include"

seconds() {
  local TIMEFORMAT=%R
  for _ in 1 2 3; do
    { time for header in "$@"; do echo "#include <$header>"; done |
      "${CXX:-c++}" -std=c++20 -O2 -I. -x c++ -c - -o /dev/null; } 2>&1
  done | sort -n | head -n 1
}

usual=(algorithm chrono functional iostream memory string vector)
empty=$(seconds)
with_usual=$(seconds "${usual[@]}")
report() {
  echo "$1 $(seconds pnslice/core/*.hpp "${@:2}") $(seconds "${usual[@]}" pnslice/core/*.hpp "${@:2}")" |
    awk -v empty="$empty" -v usual="$with_usual" '{ printf "%-28s %.1f %.1f\n", $1, $2 - empty, $3 - usual }'
}
for slicer in rakow_safety rakow_ctl llorens llorens_maximal yu llorens_prec llorens_minimal; do
  report $slicer pnslice/slice/$slicer.hpp
done
report rakow_safety+net_builder pnslice/slice/rakow_safety.hpp pnslice/graph/net_builder.hpp

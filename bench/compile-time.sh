#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# The CPU seconds to compile a file that uses one part of the library, header-only and for
# pnslice::compiled. Each time is the least of TRIES, or of three.
# Usage: [CXX=COMPILER] [TRIES=N] bench/compile-time.sh [INCLUDE_DIR]
set -euo pipefail
cd "${1:-$(dirname "$0")/../include}"

seconds() {
  local TIMEFORMAT='%U %S' source=$1
  for _ in $(seq "${TRIES:-3}"); do
    { time "${CXX:-c++}" -std=c++20 -O2 -I. -DFMT_HEADER_ONLY "${@:2}" -x c++ -c - -o /dev/null <<<"$source"; } 2>&1
  done | awk 'NR == 1 || $1 + $2 < least { least = $1 + $2 } END { printf "%.1f", least }'
}

# Every file slices; then come the further headers and what it does with them.
report() {
  local name=$1 more=$2 source
  source=$(printf '#include <pnslice/%s.hpp>\n' graph/petri_net slice/rakow_safety "${@:3}")"
    using namespace pnslice;
    void use(const petri_net& net, const criterion& wanted) {
      (void)compute_slice(net, wanted, rakow_safety{});
      $more
    }"
  printf '%-12s %6s %6s\n' "$name" "$(seconds "$source")" "$(seconds "$source" -DPNSLICE_COMPILED)"
}

reads='(void)read_net("a.pnml");'
reduces='(void)reduce(net, formula::deadlock());'
checks='(void)embedded_checker{}.check(net, formula::deadlock(), {});'
echo "part         header-only compiled"
report slicing ''
readme='#include <pnslice/slicing.hpp>
  int main() {
    const pnslice::model plant = pnslice::open_model("model.pnml");
    compute_slice(plant, "P6,P9", pnslice::rakow_safety{}).value().save("slice.pnml");
  }'
printf '%-12s %6s %6s\n' slicing.hpp "$(seconds "$readme")" "$(seconds "$readme" -DPNSLICE_COMPILED)"
report readers "$reads" io/read
report reduction "$reduces" reduce/reduce
report checker "$checks" check/embedded_checker
report pnslice.hpp "$reads $reduces $checks" pnslice

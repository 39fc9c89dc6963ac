#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Runs one slicer on each criterion of the corpus's paper/optima.tsv, and sums up pn_slicer's JSON.
# Usage: bench/criteria.sh BUILD_DIR CORPUS_DIR ALGORITHM
set -euo pipefail
build=$1 corpus=$2 algorithm=$3

tail -n +2 "$corpus/paper/optima.tsv" | while read -r net criterion _; do
  "$build/bin/pn_slicer" "$corpus/paper/nets/$net.pnml" "$criterion" "alg:$algorithm" \
    --json --format none
done | awk -F '"time_us": ' '
  NF < 2 { unknown++; next }
  { ms = $2 / 1000; total += ms; if (ms > most) most = ms; optimal += /"optimal": true/ }
  END {
    printf "%d criteria, %d unknown, %d proved optimal; mean %.2f ms, longest %.1f ms\n",
      NR, unknown, optimal, total / (NR - unknown), most
  }'

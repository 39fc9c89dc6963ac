#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# The mean share of nodes that pn_reduce leaves over the corpus's peer-reductions.tsv.
# Usage: bench/reductions.sh BUILD_DIR CORPUS_DIR [pn_reduce options]
set -euo pipefail
build=$1 corpus=$2
shift 2
peers=$corpus/contest/peer-reductions.tsv

tail -n +2 "$peers" | cut -f 1 | uniq | while read -r instance; do
  for examination in ReachabilityCardinality ReachabilityFireability; do
    folder=$build/corpus/contest/$instance
    "$build/bin/pn_reduce" "$folder/model.pnml" --formulas "$folder/$examination.xml" \
      --format none --json "$@"
  done
done | grep -o '"id": [^{]*' | tr -d '",' | awk '
  NR == FNR { nodes[$2] = $3; theirs[$2] = $5 < $3 ? $5 / $3 : 1; next }
  !($2 in nodes) { next }
  { share = ($4 + $6) / nodes[$2]; count++; ours += share; verifypn += theirs[$2] }
  $8 == "null" { open++; ours_open += share; verifypn_open += theirs[$2] }
  END {
    printf "all %d formulas: pn_reduce %.3f, verifypn %.3f\n", count, ours / count, verifypn / count
    printf "the %d undecided: pn_reduce %.3f, verifypn %.3f\n", open, ours_open / open, verifypn_open / open
  }' "$peers" -

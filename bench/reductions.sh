#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# The mean share of nodes that pn_reduce and verifypn leave over the corpus's peer-reductions.tsv: by
# rules alone, and with each tool's state equation. A formula that a tool decides counts as 0.
# Usage: bench/reductions.sh BUILD_DIR CORPUS_DIR VERIFYPN
set -euo pipefail
build=$1 corpus=$2 verifypn=$3
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# These print the nodes left for the formula `id` of `formulas` on `net`.
ours() {
  "$build/bin/pn_reduce" "$net" --formulas "$formulas" --only "$id" --format none --json "$@" |
    grep -o '"id": [^{]*' | tr -d '",' | awk '{ print $4 + $6 }'
}
theirs() {
  rm -f "$work/net.pnml"
  "$verifypn" -x $((10#${id##*-} + 1)) --noverify --write-reduced "$work/net.pnml" "$@" "$net" "$formulas" >"$work/log"
  if grep -q '^FORMULA' "$work/log"; then echo 0; else grep -cE '<(place|transition) ' "$work/net.pnml" || true; fi
}

tail -n +2 "$corpus/contest/peer-reductions.tsv" | while read -r instance id nodes _; do
  examination=${id#"$instance"-}
  net=$build/corpus/contest/$instance/model.pnml formulas=${net%/*}/${examination%-*}.xml
  echo "$id $nodes $(ours --effort 0) $(theirs -q 0) $(ours) $(theirs)"
done | awk '
  NF != 6 { print "no figure: " $0; failed = 1; next }
  { print; count++; for (i = 3; i <= 6; i++) sum[i] += $i < $2 ? $i / $2 : 1 }
  END {
    printf "%d formulas by rules alone: pn_reduce %.3f, verifypn %.3f\n", count, sum[3] / count, sum[4] / count
    printf "with the state equation: pn_reduce %.3f, verifypn %.3f\n", sum[5] / count, sum[6] / count
    exit failed
  }'

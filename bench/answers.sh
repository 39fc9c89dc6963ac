#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Counts the formulas of the corpus's peer-answers.tsv that pn_check answers in 1 s of wall time each,
# reading included, and fails if one contradicts the contest's verdict.
# Usage: bench/answers.sh BUILD_DIR CORPUS_DIR [pn_check options]
set -euo pipefail
build=$1 corpus=$2
shift 2

tail -n +2 "$corpus/contest/peer-answers.tsv" | while read -r instance id verifypn lola; do
  folder=$build/corpus/contest/$instance
  examination=${id#"$instance"-}
  line=$(timeout 1 "$build/bin/pn_check" "$folder/model.pnml" \
    --formulas "$folder/${examination%-*}.xml" --only "$id" "$@" 2>/dev/null || true)
  read -r _ _ ours _ how _ <<<"${line:-. . CANNOT_COMPUTE}"
  echo "$id $ours $verifypn $lola ${how:--}"
done | awk '
  NR == FNR { expected[$3] = $4; next }
  { print; total++; ours += $2 != "CANNOT_COMPUTE"; verifypn += $3 != "?"; lola += $4 != "?" }
  $2 != "CANNOT_COMPUTE" && expected[$1] != "?" && $2 != expected[$1] { wrong++; print "WRONG: " $1 }
  END {
    printf "of %d: pn_check %d (%d wrong); as recorded, verifypn %d and LoLA %d\n",
      total, ours, wrong, verifypn, lola
    exit wrong > 0
  }' "$corpus/contest/verdicts.tsv" -

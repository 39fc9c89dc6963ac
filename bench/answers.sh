#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Counts the formulas of the corpus's peer-answers.tsv that pn_check and verifypn answer, in turns, in
# 1 s of wall time each, reading included. Fails if pn_check contradicts the contest's verdict.
# Usage: [PNSLICE_VERIFYPN=PATH] bench/answers.sh BUILD_DIR CORPUS_DIR [pn_check options]
set -euo pipefail
build=$1 corpus=$2
shift 2

tail -n +2 "$corpus/contest/peer-answers.tsv" | while read -r instance id _; do
  folder=$build/corpus/contest/$instance
  examination=${id#"$instance"-}
  formulas=$folder/${examination%-*}.xml
  ours=$(timeout 1 "$build/bin/pn_check" "$folder/model.pnml" --formulas "$formulas" --only "$id" "$@" 2>/dev/null |
    grep -Eom 1 ' (TRUE|FALSE)' || echo -)
  theirs=$(timeout 1 "${PNSLICE_VERIFYPN:-false}" -x $((10#${id##*-} + 1)) "$folder/model.pnml" "$formulas" 2>/dev/null |
    grep '^FORMULA' | grep -Eom 1 ' (TRUE|FALSE)' || echo -)
  echo "$id $ours $theirs" | xargs
done | awk -v peer="${PNSLICE_VERIFYPN:-}" '
  NR == FNR { expected[$3] = $4; next }
  { print; total++; ours += $2 != "-"; theirs += $3 != "-" }
  $2 != "-" && expected[$1] != "?" && $2 != expected[$1] { wrong++; print "WRONG: " $1 }
  END {
    printf "of %d: pn_check %d (%d wrong), verifypn %s\n", total, ours, wrong, peer ? theirs : "not run"
    exit wrong > 0
  }' "$corpus/contest/verdicts.tsv" -

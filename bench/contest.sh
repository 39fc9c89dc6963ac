#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Runs pn_check over the corpus's contest instances in several ways, in turns, and fails if it
# contradicts a verdict. A way is "apart", with a process for each formula, or a number of threads.
# Usage: bench/contest.sh BUILD_DIR CORPUS_DIR WAY,WAY SECONDS [REGEX for INSTANCE/EXAMINATION]
set -euo pipefail
build=$1 verdicts=$2/contest/verdicts.tsv ways=$3 seconds=$4 wanted=${5:-.}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
TIMEFORMAT='COST %R %U %S'

check() { "$build/bin/pn_check" "$folder/model.pnml" --timeout "$seconds" "$@" 2>/dev/null || echo CRASHED; }

split_formulas() {
  rm -f "$scratch"/*.xml
  awk -v into="$scratch" -v RS='</property>' '/<property>/ {
    sub(/.*<property>/, "<property-set xmlns=\"http://mcc.lip6.fr/\"><property>")
    print $0 "</property></property-set>" >(into "/" NR ".xml")
  }' "$formulas"
}

ask() {
  if [ ! -f "$formulas" ]; then
    time check --examination "$examination" --threads "${1/apart/1}"
  elif [ "$1" = apart ]; then
    split_formulas
    time for file in "$scratch"/*.xml; do check --formulas "$file"; done
  else
    time check --formulas "$formulas" --threads "$1"
  fi
}

tail -n +2 "$verdicts" | cut -f 1,2 | tr '\t' / | sort -u | grep -E "$wanted" | while IFS=/ read -r instance examination; do
  folder=$build/corpus/contest/$instance
  formulas=$folder/$examination.xml
  for way in ${ways//,/ }; do
    echo "ASKING $way $instance $examination"
    ask "$way" 2>&1
  done
done | awk '
  function differs(got, known) { return known ~ /E\+/ ? (got / known - 1) ^ 2 > 1e-6 : got "" != known "" }
  NR == FNR { expected[$1, $2, $2 == "StateSpace" || $3 ~ /-[0-9][0-9]$/ ? $3 : ""] = $4; next }
  $1 == "ASKING" { way = $2; instance = $3; examination = $4; found = 0 }
  $1 == "CRASHED" { wrong[way]++; print "CRASHED:", way, instance, examination }
  $4 == "TECHNIQUES" {
    found++
    known = expected[instance, examination, $2 == examination ? "" : $2]
    if (known != "" && known != "?" && differs($3, known)) { wrong[way]++; print "WRONG:", way, instance, $0 }
  }
  $1 == "COST" {
    print way, instance, examination, found, $2, $3 + $4
    fflush()
    answers[way] += found; wall[way] += $2; cpu[way] += $3 + $4; logs[way] += log($3 + $4 + 0.001); runs[way]++
  }
  END {
    for (way in runs) {
      printf "%s: %d answers, %d wrong; %.1f s of wall time, %.1f s of CPU time, %.3f s in the geometric mean\n",
        way, answers[way], wrong[way], wall[way], cpu[way], exp(logs[way] / runs[way])
      failed += wrong[way]
    }
    exit failed > 0
  }' "$verdicts" -

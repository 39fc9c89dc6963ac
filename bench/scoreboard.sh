#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Gives each question of the corpus's scoreboard, or every Nth, one process with so many seconds of CPU
# time. What stays open gets the next limit. Fails if pn_check contradicts an agreed verdict.
# Usage: [PNSLICE_VERIFYPN=PATH] bench/scoreboard.sh BUILD_DIR CORPUS_DIR SECONDS[,SECONDS] [N]
set -euo pipefail
export build=$1 board=$2/scoreboard limits=${3//,/ }
nth=${4:-1}
scratch=$(mktemp -d)
export scratch
trap 'rm -r "$scratch"' EXIT

# Prints a file that holds just this question. For a global property it is verifypn's alone.
question_file() {
  local body
  case $examination in
    OneSafe) body='<k-safe><integer-constant>1</integer-constant></k-safe>' ;;
    QuasiLiveness) body='<quasi-liveness/>' ;;
    StableMarking) body='<stable-marking/>' ;;
    Liveness) body='<liveness/>' ;;
    ReachabilityDeadlock | StateSpace) body='<exists-path><finally><deadlock/></finally></exists-path>' ;;
    *) body=$(awk -v RS='</formula>' -v id="<id>$id</id>" \
      'index($0, id) { sub(/.*<formula>/, ""); print }' "$scratch/$instance/$examination.xml") ;;
  esac
  echo "<property-set xmlns=\"http://mcc.lip6.fr/\"><property><id>$id</id><formula>$body</formula></property></property-set>"
}

answer_of() {
  { prlimit --cpu="$seconds" --as=$((8 << 30)) --core=0 "$@" || true; } 2>/dev/null |
    grep -Pom 1 '^(FORMULA \S+|STATE_SPACE STATES) +\K(TRUE|FALSE|\+inf|\d+)'
}

pn_check() {
  case $category in
    Global | StateSpace) answer_of "$build/bin/pn_check" "$net" --examination "$examination" ;;
    *) answer_of "$build/bin/pn_check" "$net" --formulas "$file" ;;
  esac
}

# It gets two tries, as its defaults may spend all the time on simplifying the formula.
verifypn() {
  local run=("$PNSLICE_VERIFYPN" "$net" "$file" -n -x 1) second=(-q 0)
  case $category in
    StateSpace) answer_of "$PNSLICE_VERIFYPN" "$net" -n -p -q 0 -e --disable-partitioning -s BFS && return || return ;;
    LTL) run+=(-ltl) ;;
    Reachability | Global) second+=(-s RPFS) ;;
  esac
  answer_of "${run[@]}" || answer_of "${run[@]}" "${second[@]}"
}

ask() {
  local instance=$1 category=$2 examination=$3 id=$4 consensus=$5 found tool seconds
  local net=$scratch/$1/model.pnml file=$scratch/$1/$4.xml
  question_file >"$file"
  for tool in pn_check ${PNSLICE_VERIFYPN:+verifypn}; do
    found=
    for seconds in $limits; do
      [ -n "$found" ] || found=$("$tool") || true
      echo "$tool $seconds $category $instance $id $consensus ${found:--}"
    done
  done
}
export -f question_file answer_of pn_check verifypn ask

awk -F '\t' -v nth="$nth" 'NR > 1 && (NR + int((NR - 2) / 20)) % nth == 0 { print $1, $2, $3, $4, $5 }' \
  "$board/questions.tsv" >"$scratch/questions"
cut -d ' ' -f 1 "$scratch/questions" | uniq | xargs -I {} tar -xf "$board/{}.tar.xz" -C "$scratch"
xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'ask "$@"' - <"$scratch/questions" | awk '
  function differs(got, known) { return known ~ /E\+/ ? (got / known - 1) ^ 2 > 1e-6 : got "" != known "" }
  { print; fflush() }
  { for (i = 0; i < 2; i++) { row = $1 " at " $2 " s, " (i ? "all" : $3); asked[row]++; answered[row] += $7 != "-" } }
  $7 != "-" && $6 != "?" && differs($7, $6) { print "WRONG:", $0; failed += $1 == "pn_check" }
  END {
    for (row in asked) print row ": " answered[row] " of " asked[row] | "sort"
    exit failed > 0
  }'

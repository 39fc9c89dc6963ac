#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# The cores of the corpus's cores.tsv: the share of nodes left, and the time over that of checking with
# a witness, both as whole programs. Then the cores of two small formulas, for three seeded pairs of
# places in each of those nets that has at most 1,000 nodes. Fails if a verdict differs.
# Usage: bench/cores.sh BUILD_DIR CORPUS_DIR
set -euo pipefail
bin=$1/bin table=$2/contest/cores.tsv
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
tail -n +2 "$table" | cut -f 1 | uniq | xargs -I {} tar -xf "$2/contest/{}.tgz" -C "$work"

# Prints the seconds that a command takes, and leaves its output in $work/out.
seconds() {
  local start=$EPOCHREALTIME
  "$@" >"$work/out"
  awk "BEGIN { print $EPOCHREALTIME - $start }"
}
verdict() { grep -Pom 1 '^(Verdict:|FORMULA \S+) \K\w+' "$work/out"; }
nodes_left() { awk '/^Core:/ { print $2 + $7 }' "$work/out"; }
median() { sort -g | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }

tail -n +2 "$table" | while read -r instance id _ nodes _; do
  examination=${id#"$instance"-}
  asked=("$work/$instance/model.pnml" --formulas "$work/$instance/${examination%-*}.xml" --only "$id")
  checking=$(seconds "$bin/pn_check" "${asked[@]}" --witness)
  expected=$(verdict)
  slicing=$(seconds "$bin/pn_slicer" "${asked[@]}" --format none)
  [ "$(verdict)" = "$expected" ] || { echo "another verdict: $id" >&2 && exit 1; }
  echo "$id $nodes $(nodes_left) $(grep -c 'No smaller core' "$work/out") $checking $slicing"
done | tee "$work/rows"
awk '{ share += $3 / $2; without += $4; if ($6 > most) most = $6 }
  END { printf "mean share %.3f; %d of %d have only the sound slice; the longest takes %.2f s\n", share / NR, without, NR, most }' "$work/rows"
echo "median time over checking: $(awk '{ print $6 / $5 }' "$work/rows" | median)"

awk 'NR > 1 && $4 <= 1000 { print $1 }' "$table" | uniq | while read -r instance; do
  net=$work/$instance/model.pnml
  "$bin/pn_tools" info "$net" | awk '$1 == "place" { sub(/:$/, "", $2); all[count++] = $2 }
    END { for (i = 1; i <= 6; i++) printf "%s%s", all[(seed = (75 * (seed + count) + 74) % 65537) % count], i % 2 ? " " : "\n" }' |
    while read -r p q; do
      for formula in "EF \"$p\" >= 1" "AG \"$p\" + \"$q\" <= 1"; do
        "$bin/pn_slicer" "$net" --formula "$formula" --format none --timeout 10 >"$work/out"
        echo "${formula%% *} $(nodes_left)"
      done
    done
done >"$work/small"
for kind in EF AG; do
  echo "median core of $(grep -c $kind "$work/small") $kind formulas: $(awk -v kind=$kind '$1 == kind { print $2 }' "$work/small" | median) nodes"
done

#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Unfolds each coloured net to PNML with pn_tools and with verifypn, in turns. Each time is the least
# of three, in seconds; a tool that takes over the limit or refuses gets no figure. verifypn runs with
# and without its partitioning of colours, and the ratio takes the faster.
# Usage: [LIMIT=SECONDS] bench/unfolding.sh BUILD_DIR VERIFYPN NET...
set -euo pipefail
build=$1 verifypn=$2
shift 2
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
echo '<property-set><property><id>d</id><formula><exists-path><finally><deadlock/></finally></exists-path></formula></property></property-set>' >"$work/query.xml"

# Prints the time, the places and the transitions.
measure() {
  local TIMEFORMAT=%R
  : >"$work/times"
  for _ in 1 2 3; do
    rm -f "$work/out.pnml"
    { time timeout "${LIMIT:-20}" "$@" >/dev/null 2>&1; } 2>>"$work/times" && [ -s "$work/out.pnml" ] || { echo - - - && return; }
  done
  echo "$(sort -n "$work/times" | head -n 1) $(grep -c '<place ' "$work/out.pnml") $(grep -c '<transition ' "$work/out.pnml")"
}

for net in "$@"; do
  theirs=("$verifypn" -x 1 -q 0 -r 0 -R 0 --noverify --write-unfolded-net "$work/out.pnml" "$net" "$work/query.xml")
  echo "$(basename "$(dirname "$net")") $(measure "$build/bin/pn_tools" convert "$net" "$work/out.pnml")" \
    "$(measure "${theirs[@]}" --disable-partitioning) $(measure "${theirs[@]}")"
done | awk '
  BEGIN { print "net, then seconds, places and transitions for pn_tools, verifypn, and verifypn with partitioning" }
  { print; theirs = $5 == "-" || ($8 != "-" && $8 < $5) ? $8 : $5 }
  $2 != "-" && theirs != "-" { count++; logs += log(theirs / ($2 > 0 ? $2 : 0.001)) }
  END { if (count) printf "over the %d that both unfold, pn_tools is %.1f times as fast in the geometric mean\n", count, exp(logs / count) }'

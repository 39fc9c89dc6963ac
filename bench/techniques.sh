#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# What each technique for special nets saves in proving a contest net free of deadlocks, beside LoLA.
# Usage: [PNSLICE_LOLA=PATH] bench/techniques.sh BUILD_DIR
set -euo pipefail
build=$1
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

ours() {
  local key=$1
  shift
  "$build/bin/pn_check" "$net" 'EF DEADLOCK' --no-reduce --statistics --json --techniques "$@" 2>/dev/null |
    grep '"verdict": false' | grep -Po "\"$key\": \K\d+"
}

# Of a sweep, the markings that it keeps for good and the most others.
lola() {
  [ -n "${PNSLICE_LOLA:-}" ] || { echo - && return; }
  "$build/bin/pn_tools" convert "$net" "$scratch/net.lola" >/dev/null
  timeout 60 "$PNSLICE_LOLA" --nolog "$scratch/net.lola" -f 'EF DEADLOCK' "$@" 2>&1 |
    awk '/persistent markings/ { held = $2 + $5 } / markings, .* edges/ { all = $2 } /result: no/ { done = 1 }
         END { print !done ? "unknown" : held ? held : all }' || true
}

row() {
  local technique=$1 stored=peak_markings_stored
  shift
  for instance in "$@"; do
    net=$build/corpus/contest/$instance/model.pnml
    echo -n "$technique $instance "
    case $technique in
      deletion_sets) echo "$(ours $stored search --no-stubborn) $(ours $stored "$technique")" \
        "$(lola --stubborn=deletion) (with the usual sets: $(ours $stored search), LoLA $(lola))" ;;
      sleep_sets) echo "$(ours edges search --no-stubborn) $(ours edges "$technique" --no-stubborn) -" ;;
      symmetry) echo "$(ours $stored search --no-stubborn) $(ours $stored "$technique" --no-stubborn)" \
        "$(lola --stubborn=off --symmetry)" ;;
      sweep_line) echo "$(ours $stored search --no-stubborn) $(ours $stored "$technique" --no-stubborn)" \
        "$(lola --stubborn=off --search=sweepline)" ;;
      prefix) echo "$(ours $stored search --no-stubborn) $(ours events "$technique") -" ;;
    esac
  done
}

echo "technique net plain with LoLA"
row deletion_sets EisenbergMcGuire-PT-03 SatelliteMemory-PT-X00100Y0003
row sleep_sets GPPP-PT-C0001N0000000001 SwimmingPool-PT-01
row symmetry Anderson-PT-04 Dekker-PT-010
row sweep_line ParamProductionCell-PT-1 SatelliteMemory-PT-X00100Y0003
row prefix Dekker-PT-010 ParamProductionCell-PT-1

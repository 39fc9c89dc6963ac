#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Counts the markings of classic nets, as whole programs, beside pnmc with the better of two orders.
# Usage: [PNSLICE_PNMC=PATH] bench/diagrams.sh BUILD_DIR [SECONDS]
set -euo pipefail
build=$1 limit=${2:-20}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Prints the seconds, the peak memory and the first line about states.
measure() {
  if /usr/bin/time -o "$scratch/cost" -f '%e s %M KiB' timeout "$limit" "$@" >"$scratch/out" 2>/dev/null; then
    echo "$(cat "$scratch/cost") $(grep -Eim 1 'states|state\(s\)' "$scratch/out" | cut -c 1-50)"
  else
    echo "$limit s: no answer"
  fi
}

for net in "philosophers 100" "philosophers 1000" "kanban 10" "kanban 100" "fms 10" "fms 100"; do
  # shellcheck disable=SC2086
  "$(dirname "$0")/classic-net.sh" $net | "$build/bin/pn_tools" convert - "$scratch/net.pnml" >/dev/null
  echo "$net"
  echo "  pn_check $(measure "$build/bin/pn_check" "$scratch/net.pnml" --examination StateSpace)"
  [ -z "${PNSLICE_PNMC:-}" ] || echo "  pnmc $(for order in --order-flat --order-force; do
    measure "$PNSLICE_PNMC" --format=pnml $order --output-dir "$scratch" "$scratch/net.pnml"
  done | sort -n | head -n 1)"
done

#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Has Spot's ltlcross compare our automata with its own. Usage: ltlcross.sh PRINT_AUTOMATON SPOT_BIN
set -euo pipefail
export PATH=$2:$PATH
randltl -n "${PNSLICE_SEEDS:-200}" --tree-size=5..22 --simplify=0 p0 p1 p2 p3 \
  --ltl-priorities=xor=0,implies=0,equiv=0,W=0,M=0 |
  ltlcross --quiet --stop-on-error --fail-on-timeout --timeout=60 "'$1' <%L >%O" 'ltl2tgba -f %f >%O'

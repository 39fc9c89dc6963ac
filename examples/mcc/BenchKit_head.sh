#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# pnslice's entry to the Model Checking Contest. It starts in a model's folder, and the environment
# names the examination and the limits.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
PATH=${BK_BIN_PATH:-$here/bin}:$here/../../../bin:$PATH

case ${BK_EXAMINATION:?must name the examination} in
  StateSpace | ReachabilityDeadlock | OneSafe | QuasiLiveness | Liveness | StableMarking)
    what=(--examination "$BK_EXAMINATION")
    ;;
  UpperBounds | ReachabilityCardinality | ReachabilityFireability | CTLCardinality | CTLFireability)
    what=(--formulas "$BK_EXAMINATION.xml" --logic ctl)
    ;;
  LTLCardinality | LTLFireability)
    what=(--formulas "$BK_EXAMINATION.xml" --logic ltl)
    ;;
  *)
    echo DO_NOT_COMPETE
    exit
    ;;
esac

# Answers are printed as they come, so being stopped at the time limit loses none. The net and its
# reductions need the rest of the memory.
pn_check model.pnml "${what[@]}" --large --timeout "${BK_TIME_CONFINEMENT:-3600}" \
  --memory $((${BK_MEMORY_CONFINEMENT:-16384} * 3 / 4)) || echo CANNOT_COMPUTE
